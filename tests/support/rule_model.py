"""A few rules that play a well-behaved language model on the demo shop: `GeminiStub(shop_assistant)`."""

import re

from tests.support.stand_in import call

_REFERENCE = re.compile(r"\b[A-Z]{3,5}-\d\d\b")
_ORDER = re.compile(r"CMD-\d+")
_PRODUCT = re.compile(r"(?:casque|enceinte|micro|câble|platine|écouteur)s?(?: [A-Z]\w+)?")


def shop_assistant(request):
    """Like a real model, it looks a product up before it uses its reference, and reads only what it is sent."""
    said, results = request.message.lower(), request.results
    product = _PRODUCT.search(request.message)
    if "rembours" in said:
        wanted = [call("escalader_vers_humain", motif=request.message)]
    elif order := _ORDER.search(request.message):
        wanted = [call("statut_livraison", numero_commande=order[0])]
    elif "confirme" in said:
        wanted = [call("confirmer_commande")]
    elif "commander" in said:
        wanted = [call("preparer_commande")]
    elif "panier" in said and not product:
        wanted = [call("voir_panier")]
    elif "livraison" in said or "retour" in said:
        wanted = [call("consulter_faq", question=request.message)]
    elif product:
        order = {"tri": "prix_croissant"} if "moins cher" in said else {}
        wanted = [call("chercher_produits", requete=product[0], **order), *_about_first_found(said, results)]
    else:
        return ["Que puis-je faire pour vous ?"]
    return [step for step in wanted if step.name not in results][:1] or ["Puis-je vous aider pour autre chose ?"]


def _about_first_found(said, results):
    found = _REFERENCE.search(str(results.get("chercher_produits", "")))
    if found and "ajoute" in said:
        count = re.search(r"\b\d\b", said)
        yield call("ajouter_au_panier", sku=found[0], quantite=int(count[0]) if count else 1)
    elif found and "stock" in said:
        yield call("verifier_stock", sku=found[0])
