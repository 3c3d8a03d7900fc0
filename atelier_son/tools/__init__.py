"""What a model may ask for. Each tool calls the shop's rules and returns code's own account of what happened."""

from atelier_son.tools.cart import ajouter_au_panier, modifier_panier, voir_panier
from atelier_son.tools.catalogue import chercher_produits, consulter_faq, verifier_stock
from atelier_son.tools.checkout import confirmer_commande, preparer_commande
from atelier_son.tools.support import escalader_vers_humain, statut_livraison

SHOP_TOOLS = (
    chercher_produits,
    verifier_stock,
    ajouter_au_panier,
    modifier_panier,
    voir_panier,
    preparer_commande,
    confirmer_commande,
    statut_livraison,
    consulter_faq,
    escalader_vers_humain,
)
CART_TOOLS = {ajouter_au_panier.name, modifier_panier.name}
