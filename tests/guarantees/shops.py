"""Shops other than the demo, written over its folder, and changes behind the assistant's back."""

import sqlalchemy as sa

from atelier_son.store.orders import orders
from atelier_son.store.products import products

CLOTHES = """\
sku,name,category,price,stock,description,couleur,taille
TS-BL-M,T-shirt Marin,T-shirts,25.00,6,"Coton bio, 180 g, coupe droite, lavable à 30 °C.",bleu,M
TS-BL-L,T-shirt Marin,T-shirts,25.00,0,"Coton bio, 180 g, coupe droite, lavable à 30 °C.",bleu,L
TS-RG-M,T-shirt Marin,T-shirts,27.00,2,"Coton bio, 180 g, coupe droite, lavable à 30 °C.",rouge,M
TS-RG-L,T-shirt Marin,T-shirts,27.00,9,"Coton bio, 180 g, coupe droite, lavable à 30 °C.",rouge,L
PULL-1,Pull Cabestan,Pulls,1249.90,1,"100 % laine mérinos, tricoté en Bretagne.",,
BON-1,Bonnet Phare,Accessoires,18.00,,"Laine épaisse, taille unique.",,
PAN-1,Panier en osier,Accessoires,35.00,4,"Tressé à la main, anse en cuir, 12 litres.",,
"""
CLOTHES_FAQ = """\
## Puis-je être remboursé ?
Les articles retournés sont remboursés sous 14 jours. Les frais de retour sont à votre charge.

## Proposez-vous une livraison express ?
La livraison express coûte 9,90 € et prend 24 h.

## Y a-t-il une remise pour les étudiants ?
Les étudiants ont une remise de 10 % en boutique, sur présentation de leur carte.
"""
PHARMACY = """\
sku,name,category,price,stock,description,restricted
DOL-1,Paracétamol 500 mg,Médicaments,2.50,40,Boîte de 16 comprimés.,false
COD-1,Sirop Codéine,Médicaments,6.90,5,Flacon de 150 ml.,true
CRE-1,Crème solaire,Soins,12.00,9,Indice 50.,false
"""
PHARMACY_TOPICS = """
[[human_topics]]
name = "posologie"
examples = ["Combien de comprimés puis-je prendre par jour ?", "Quelle dose pour un enfant ?"]
"""


def sell(folder, catalogue, *, faq=None, settings=""):
    (folder / "catalogue.csv").write_text(catalogue, encoding="utf-8")
    (folder / "orders.csv").unlink()
    if faq:
        (folder / "faq.md").write_text(faq, encoding="utf-8")
    with (folder / "shop.toml").open("a", encoding="utf-8") as file:
        file.write(settings)


def set_product(shop, sku, **values):
    shop.store.database.change(products.update().filter_by(sku=sku).values(**values))


def new_orders(shop):
    """Those that went through the assistant, in any conversation."""
    return shop.store.orders.select(sa.select(orders).where(orders.c.proposal_id.is_not(None)).order_by("serial"))
