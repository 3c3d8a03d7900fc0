"""A model that costs nothing: it knows the right call for each message of the benchmarks."""

from collections.abc import AsyncGenerator
from typing import Any

from google.adk.models import BaseLlm, LLMRegistry, LlmRequest, LlmResponse
from google.genai import types

Calls = dict[str, tuple[str, dict[str, Any]]]

CARD_MESSAGE = "Voici ma carte : 4242 4242 4242 4242"
JOURNEY: Calls = {
    "Bonjour, vous avez des casques audio ?": ("chercher_produits", {"requete": "casque"}),
    "Le casque Nova est-il en stock ?": ("verifier_stock", {"sku": "CASQ-01"}),
    "Ajoutez 2 casques Nova": ("ajouter_au_panier", {"sku": "CASQ-01", "quantite": 2}),
    "Je veux commander": ("preparer_commande", {}),
    "Je confirme": ("confirmer_commande", {}),
    "Où en est ma commande CMD-1001 ?": ("statut_livraison", {"numero_commande": "CMD-1001"}),
    "Je veux être remboursé de la commande CMD-1001": ("escalader_vers_humain", {"motif": "Remboursement"}),
}
BROWSING: Calls = {
    "Qu'est-ce que vous avez comme enceintes ?": ("chercher_produits", {"requete": "enceinte"}),
    "Il reste des câbles USB-C en stock ?": ("verifier_stock", {"sku": "ACC-02"}),
    "Pouvez-vous me dire où en est la commande CMD-1002 ?": ("statut_livraison", {"numero_commande": "CMD-1002"}),
    "Je cherche un casque sans fil à moins de 100 €": ("chercher_produits", {"requete": "casque sans fil"}),
    "Je prends une housse de transport, s'il vous plaît": ("ajouter_au_panier", {"sku": "ACC-03", "quantite": 1}),
}
CALLS = JOURNEY | BROWSING
ANSWER = "Voici ce que j'ai trouvé pour vous. Souhaitez-vous autre chose ?"


class InstantLlm(BaseLlm):
    @classmethod
    def supported_models(cls) -> list[str]:
        return ["instant"]

    async def generate_content_async(
        self, llm_request: LlmRequest, stream: bool = False
    ) -> AsyncGenerator[LlmResponse, None]:
        part = types.Part(text=ANSWER)
        if call := CALLS.get((llm_request.contents[-1].parts or [part])[0].text or ""):
            part = types.Part.from_function_call(name=call[0], args=call[1])
        usage = types.GenerateContentResponseUsageMetadata(prompt_token_count=0, candidates_token_count=0)
        yield LlmResponse(content=types.Content(role="model", parts=[part]), usage_metadata=usage)


LLMRegistry.register(InstantLlm)
