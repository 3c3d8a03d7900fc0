// The chat's own words. Replies, and the words that confirm an order, come from the server.

export const say = {
  open: "Ouvrir la discussion",
  openUnread: "Ouvrir la discussion : nouveau message",
  close: "Fermer la discussion",
  restart: "Nouvelle discussion",
  restartWarning: "Commencer une nouvelle discussion ? Celle-ci et son panier ne seront plus affichés.",
  title: (shop) => `Discussion avec ${shop}`,
  assistant: "Assistant automatique (IA)",
  adviser: (name) => `Vous parlez avec ${name}`,
  passedOn: (name) => `Message transmis à ${name}`,
  authors: { client: "Vous", assistant: "Assistant" },
  messages: "Messages",
  welcome: "Bonjour !",
  offer: "Je vous aide à choisir un produit, à commander ou à suivre un colis.",
  starters: ["Où en est ma commande ?", "Combien coûte la livraison ?", "Je veux parler à un conseiller"],
  choices: "Réponses proposées",
  message: "Votre message",
  placeholder: "Écrivez votre message…",
  send: "Envoyer",
  waiting: "Réponse en cours",
  offline: "Votre message n'a pas eu de réponse. Vérifiez votre connexion.",
  retry: "Réessayer",

  from: "dès ",
  reference: (sku) => `Réf. ${sku}`,
  soldOut: "Épuisé",
  restricted: "Vendu par un conseiller",
  add: "Ajouter",
  choose: "Choisir",
  want: (product) => `Ajoutez ${product} à mon panier`,
  about: (label, product) => `${label} : ${product}`,

  cart: "Votre panier",
  articles: (count) => `Panier · ${count} article${count > 1 ? "s" : ""}`,
  more: "Un de plus",
  less: "Un de moins",
  remove: "Retirer",
  each: (price) => `${price} l'unité`,
  shipping: "Livraison",
  free: "Offerte",
  total: "Total TTC",
  checkout: "Commander",
  recap: "Récapitulatif de votre commande",
  deliverTo: "Adresse de livraison",
  changeDetails: "Modifier mes coordonnées",
  terms: "Conditions générales de vente",
  closed: "Ce récapitulatif n'attend plus de confirmation.",

  forms: {
    details: { title: "Vos coordonnées", submit: "Voir le récapitulatif" },
    track: { title: "Suivre une commande", submit: "Suivre ma commande" },
  },
  fields: {
    name: "Prénom et nom",
    email: "E-mail",
    street: "Adresse",
    postcode: "Code postal",
    city: "Ville",
    country: "Pays",
    number: "Numéro de commande",
  },
};

export function money(amount, currency) {
  const digits = Number.isInteger(Number(amount)) ? 0 : 2;
  const style = { style: "currency", currency, minimumFractionDigits: digits, maximumFractionDigits: digits };
  return new Intl.NumberFormat("fr-FR", style).format(amount);
}
