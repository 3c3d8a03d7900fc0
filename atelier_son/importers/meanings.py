"""What columns mean, for every platform and for merchants' own sheets. To read a new export, add its headers here.

A header is matched as `headers.header_key` spells it: lower case, with no accents, punctuation, articles or currency.
Each entry lists patterns, best first. A column goes to the first meaning that wants it.
"""

_PRICE = "(prix|tarifs?|price|pu|px)"
_EACH = r"( (unitaire|unit|unite|u|a|par|piece|bouteille|produit|article|20\d\d))*"
_AUDIENCE = "(public|clients?|particuliers?|detail|boutique|magasin|web|site|internet|en ligne|editeur)"
# Two columns of one rank, such as "Prix" and "Prix public", leave the price open.
_PRICES = (
    f"({_PRICE}{_EACH} (vente( {_AUDIENCE})?|final|actuel)|"
    "(variant|selling|final|current|new) price|nouveau prix|pv|prixvente)",
    f"(((product|item|unit|retail) )?{_PRICE}({_EACH} {_AUDIENCE})?|pvp)",
    f"({_PRICE} (normal|regulier|standard|catalogue)|regular price)",
)
_FORMER = (
    f"({_PRICE} (barre|initial|origine|avant (remise|promo|soldes))|ancien prix|"
    "(old|original|list|(variant )?compare at) price)"
)
_REDUCED = "((en )?(promo|promotion|promotionnel|soldes?)|(apres )?remise|reduit)"
_SALE = f"({_PRICE}( vente)? {_REDUCED}|(sale|special|promo|discount|discounted) price)"
_PROMOTION = "(promo|promotion|soldes?|remise|reduction|offre|discount|sale( price)?|special price)"
_STARTS = "(debut|du|a partir( du)?|depuis|from|starts?)"
_ENDS = "(fin|au|jusqu( au?)?|to|until|ends?)"
_COUNT = "(stocks?|stk|quantites?|qtes?|qty|quantity)"
_WITH_TAX = (
    "(ttc|tvac|toutes taxes comprises|(tax|vat) incl?(uded)?|(incl?(uding)?|with) (tax|vat)|tva (incluse|comprise))"
)
_NO_TAX = "(ht|htva|hors (taxes?|tva)|(tax|vat) excl?(uded)?|(ex|excl?|excluding|without|before) (tax|vat))"
_OF_PRODUCT = "( (produit|article|product|item))?"
_OF_LINE = "((lineitem|line item|item|product) )"


def _sale_date(bound: str) -> str:
    """Such as "Fin de promo" or "Promo jusqu'au", and failing those a bare "Date de fin" or "Au"."""
    named = f"(date )?({bound} {_PROMOTION}|{_PROMOTION} (date |valable )?{bound})( date)?"
    return f"{named}, (date |valable )?{bound}( date)?"


def _prices(tax: str) -> str:
    return ", ".join(f"{price}{_EACH}{tax}{_EACH}" for price in _PRICES)


DETAILS = {
    "marque": "marques?, brands?, fabricant, manufacturer, vendor",
    "matière": "matieres?, materials?, materiau",
    "motif": "motif, pattern",
    "parfum": "parfum, senteur, saveur, gout, scent, flavou?r",
    "contenance": "contenance, volume, capacite, capacity",
    "format": "format, conditionnement, poids net, grammage",
    "unité de vente": "unite vente, vendu (au|par), unite",
    "dimensions": "dimensions?",
    "millésime": "millesime, vintage",
    "auteur": "auteurs?, authors?",
    "origine": "origine, provenance, origin",
    "composition": "composition, ingredients",
    "allergènes": "allergenes?, allergens?",
}
"""Facts that join the description, or become an option where they tell a product's variants apart."""

_IS = "((product|produit|article|item) )?((is|est) )?"
_WHERE = "( (on online store|online|en ligne|(sur |en |on )?(site( web)?|web|website|boutique)))?"
ON_SWITCHES = {
    "published": f"{_IS}(published|publish|publiee?|publier){_WHERE}",
    "active": f"{_IS}(actif|active|activee|enabled?){_WHERE}",
    "online": f"{_IS}(online|en ligne)",
    "visible": f"{_IS}(visible|affichee?|afficher){_WHERE}",
    "for_sale": f"{_IS}(en vente|a vendre|for sale|sellable|vendable|can be sold|peut etre vendu){_WHERE}",
    "orderable": "available for order, disponible (a|pour) (commande|vente), allow purchases",
}
"""Columns in which a no takes a row off sale. A file may have several, so each has a meaning of its own."""

OFF_SWITCHES = {
    "archived": f"{_IS}(archivee?|archived)",
    "disabled": f"{_IS}(inactif|inactive|desactivee?|disabled|hors ligne|offline)",
    "hidden": f"{_IS}(masquee?|cachee?|hidden|invisible|not visible|privee?|private)",
    "draft": f"{_IS}(brouillon|draft)",
    "deleted": f"{_IS}(supprimee?|deleted|retiree?( vente)?|arretee?|discontinued)",
}
"""Columns in which a yes does."""

SOLD_SWITCHES = {
    "sold_out": "(en )?rupture( stock)?, epuisee?, sold out, hors stock, indisponible, out stock",
    "sold": "(deja )?vendue?, sold( on)?, date (vente|vendu)",
    "reserved": "reservee?, reserved",
}
"""Columns in which a yes or a date leaves none to sell."""

STATUSES = {
    "status": f"((post|product|item|publication) )?(status|statut)( publication| vente)?{_OF_PRODUCT}",
    "state": f"etat( publication)?{_OF_PRODUCT}",
}
"""Columns of words, which may speak of publication, of stock or of neither."""

OPTION_NUMBERS = range(1, 7)

PRODUCTS = {
    "name": (
        f"(nom|designation|libelle|intitule|denomination|titre|name|title){_OF_PRODUCT}( fr| commercial)?, "
        "(product|item|post) (name|title), produits?, articles?, product, item, "
        "modele, cuvee, vins?, fromages?, livres?, plantes?, variete, oeuvres?, creations?, bijoux?, prestations?, "
        "(nom|designation|libelle) (?!fourn|marque|cat|famille|attribut|option|client|fabric|image).*, description"
    ),
    "sku": (
        f"(variant |product |item )?(sku|ugs), (reference|ref){_OF_PRODUCT}( interne)?, "
        "(code|n|no|numero) (article|produit|interne|reference|sku), "
        "(product|item) (code|reference|ref|number|no), internal reference, code"
    ),
    "barcode": "(variant )?barcodes?, (code )?(ean|gtin)( ?(8|13))?( .*)?, codes? (a )?barres?( ean.*)?, "
    "gencode?, isbn( 13)?, (code )?cip( 13)?, upc",
    "id": f"(id|identifiant){_OF_PRODUCT}, (product|item) id, article",
    "maker_reference": "(google shopping )?mpn, (reference|ref) (fabricant|constructeur)",
    # Prices. PrestaShop 1.6's "tax excluded or included" does not say which, so the merchant has to.
    "price_with_tax": f"{_prices(f' {_WITH_TAX}')}, (pv|pu|prix)?ttc",
    "price_without_tax": f"{_prices(f' {_NO_TAX}')}, (pv|pu|prix)?ht, price tax excluded or price tax included",
    "unit_price": "unit price, prix unitaire, base price, prix base",
    "price": _prices(""),
    "amount_price_with_tax": f"montant {_WITH_TAX}",
    "amount_price_without_tax": f"montant {_NO_TAX}",
    "amount_price": "montant, amount, €",
    "former_price_with_tax": f"{_FORMER} {_WITH_TAX}, {_prices(f' {_WITH_TAX}')}",
    "former_price": f"{_FORMER}, {_prices('')}",
    "sale_price_with_tax": f"({_SALE}|promo) {_WITH_TAX}|{_PRICE} {_WITH_TAX} {_REDUCED}",
    "sale_price_without_tax": f"({_SALE}|promo) {_NO_TAX}|{_PRICE} {_NO_TAX} {_REDUCED}",
    "sale_price": _SALE,
    "on_sale": "on sale, en promo(tion)?, promo(tion)? (active|en cours)",
    "sale_from": _sale_date(_STARTS),
    "sale_to": _sale_date(_ENDS),
    "sale_period": "sale price effective date, (periode validite|date entree en vigueur) prix solde, "
    f"(periode|dates?|validite) {_PROMOTION}, validite",
    "discount_percent": "(discount|remise|reduction|promo|promotion) (en )?percent(age)?, "
    "(percent|pourcentage|taux) (remise|reduction|promo)",
    "discount_amount": "discount amount, montant (remise|reduction)",
    "discount_mode": "discount mode",
    "discount": "discount value, remise, reduction, discount",
    "promotion": "promo, promotion, soldes?",
    "surcharge": "surcharge",
    "tax_rate": "((percent|taux) )?(tva|vat)( (en )?percent| rate)?, tax (rate|percent)( percent)?, taxes?( percent)?",
    "tax_class": "tax class, classe (tva|taxe), tax rules? id, id regles? taxes?",
    "tax_status": "tax status, (etat|statut) (tva|taxe)",
    "currency": "devise, monnaie, currency( code)?",
    # Stock, and whether the row is on sale.
    "stock": (
        "(variant )?inventory (qty|quantity), "
        "(quantite|qte|qty|quantity) (en |in )?(stock|disponible|dispo|available), "
        f"{_COUNT} (disponibles?|dispo|actuel(le)?|reel(le)?|restante?s?|finale?|total(e)?|physique|stockee?s?), "
        "(current|available|remaining) (stock|quantity|qty)( .*)?, stocks?( (quantity|qty|level))?, "
        f"(nb|nombre|unites|pieces|exemplaires) en stock, reste|restant, {_COUNT}, qt, quantity on hand, inventory, "
        "inventaire, on hand, (nb |nombre )?exemplaires, quantity to sell on facebook, nombre, nbre, "
        f"{_COUNT} (en )?(magasin|boutique|rayon), "
        "stock (?!min|max|alert|seuil|secu|statu|tampon|val|critique|faible|low|manage|code|id|location|keeping|"
        "vendu|sorti|fournisseur).*"
    ),
    "availability": "(is )?in stock, en stock, availability, disponibilite, (stock status|etat stock), "
    "disponible, dispo, available",
    "tracker": "(variant )?inventory tracker",
    "counted": "(gerer|gestion|suivi|suivre|manage|track) (stocks?|inventory|quantity)",
    **SOLD_SWITCHES,
    "backorders": "(variant )?inventory policy, continue selling when out stock, backorders allowed, "
    "autoriser les commandes produits en rupture",
    **ON_SWITCHES,
    **OFF_SWITCHES,
    **STATUSES,
    "visibility": "((catalog|(square )?online( item)?) )?(visibility|visibilite)( (in |dans |du )?catalog(ue)?)?",
    "restricted": "restricted, restreint, restriction, ((vente )?sur |soumis a )?(ordonnance|prescription)"
    "( (obligatoire|requise|required|only|medicale))?",
    # Variants.
    "kind": "field type, type, type (produit|article)",
    "group": "(url )?handle( id)?, item group id, identifiant groupe( articles?)?",
    "parent": "parent, parent (sku|id|reference), (sku|id|reference|ref|produit|ugs) parente?",
    "variations": "configurable variations",
    "store_view": "store view code",
    "couleur": "couleurs?, colou?rs?, coloris",
    "pointure": "pointures?, shoe size",
    "taille": "tailles?, sizes?, taille (ou )?pointure",
    "modèle": "variante?, declinaison, option, variations?( name)?|variant name",
    **{
        f"option_{n}_name": f"(option|attribute) {n} name, (product )?option name {n}, nom (attribut|option) {n}"
        for n in OPTION_NUMBERS
    },
    **{
        f"option_{n}": f"(option|attribute) {n} values?( s)?, (product )?option (value|description) {n}, "
        f"valeurs?( s)? (attribut|option) {n}"
        for n in OPTION_NUMBERS
    },
    # Words and links.
    "category": f"category name, nom categorie, (categories?|category){_OF_PRODUCT}, product type, "
    f"rayon, famille{_OF_PRODUCT}, family, collection, gamme",
    "subcategory": "sous (categories?|famille|rayon), sub ?category",
    "taxonomy": "product category, (google shopping )?google product category",
    "summary": "short description, description courte, summary, resume, recapitulatif",
    "description": f"(description|descriptif){_OF_PRODUCT}( longue| html| fr)?, body( html)?, "
    "(long|product|item) description, details?, caracteristiques, designation, libelle",
    "variant_image": "variant image( url)?",
    "image": "(product |hosted )?image (src|urls?|link), (lien|urls?) (vers )?(images?|photos?), "
    "(images?|photos?)( 1| url| principale)?, picture, visuel",
    "page": f"(link|lien|url)( page| fiche)?{_OF_PRODUCT}, (product|page) (url|link), permalink, permalien, page",
    **DETAILS,
    "untitled": "",  # A header that was rubbed out may still be WooCommerce's Type.
}

COMBINATIONS = {
    "id": "product id, id (produit|product)",
    "product_sku": "product reference, reference produit",
    "attributes": "attribute? (name|nom) type position",
    "values": "(value value|valeur valeur) position",
    "sku": "reference",
    "barcode": PRODUCTS["barcode"],
    "surcharge_without_tax": "impact (on price|sur prix)( (ht|tax excl(uded)?))?",
    "stock": "quantity, quantite",
    "variant_image": "image urls?, urls? images?",
}


def _addressed(patterns: str) -> str:
    """The delivery address first, then a plain one, then the billing address."""
    field = f"({patterns.replace(', ', '|')})"
    delivery = f"(shipping|default address) {field}|{field} (shipping|livraison)"
    return f"{delivery}, {field}, billing {field}|{field} (billing|facturation)"


_CONTACT = {
    "email": "((customer|billing|adresse) )?(e ?mail|mail|courriel)( (address|client|billing|facturation))?",
    "first_name": _addressed("first ?name, prenom"),
    "last_name": _addressed("last ?name, surname, nom famille"),
    "name": "shipping name, (customer|client|full) name, nom (client|complet|et prenom|prenom), destinataire, "
    "billing name, nom, name",
    "street": _addressed("address( line)?( 1)?( 2)?, adresse( postale| complete)?( 1)?( 2)?, street, rue"),
    "street_2": _addressed("address( line)? 2, adresse 2, complement( adresse)?"),
    "postcode": _addressed("zip( code)?, post(al)? ?code, code postal, cp"),
    "city": _addressed("city, ville, commune"),
    "country": _addressed("country( code)?, pays"),
}
_CUSTOMER_ID = "customer (user )?(id|number), (id|identifiant|n|no|numero|code|reference|ref) client, client id"

CUSTOMERS = {
    "id": f"{_CUSTOMER_ID}, id, identifiant, code, numero, reference, customer, client",
    "phone": "((n|no|numero) )?(phone|telephone|tel|mobile|portable)( (number|portable|mobile|fixe))?",
    **_CONTACT,
}

ORDERS = {
    "number": "order (number|no|reference|ref|name), (numero|num|n|no|reference|ref) (commande|cde|cmd), "
    "commande( n| no)?, order, number, numero, n, order id, id commande",
    # What these hold depends on the platform: see `orders._settle_columns`.
    "bare_name": "name",
    "bare_reference": "reference, ref",
    "bare_id": "id",
    "customer_id": _CUSTOMER_ID,
    "customer": "customer, client, acheteur, buyer",
    "date": "order date, date (commande|achat|creation), created( at)?, date created, date( et heure)?, passee",
    "status": "(order )?status, (statut|etat)( commande)?",
    "delivery_status": "(fulfill?ment|shipping|delivery) status, (statut|etat) (livraison|expedition)",
    "payment_status": "(financial|payment) status, (statut|etat) paiement",
    "is_paid": "payee?, reglee?, paid, date (paiement|reglement)",
    "is_shipped": "expediee?, envoyee?, shipped( at| on)?, date (expedition|envoi|shipped), ship(ping|ped|ment)? date",
    "is_delivered": "livree?, delivered( at)?",
    "is_cancelled": "cancell?ed( at)?, date annulation, annulee?",
    "carrier": "(shipping )?carrier( name)?, transporteur, tracking (company|provider), livreur",
    "tracking": "tracking( (number|no|code|id))?, ((numero|num|n|no|code) )?(suivi( colis)?|colis)",
    "sku": f"{_OF_LINE}?(sku|ugs), (reference|ref|code) (produit|article), product reference",
    "item": f"{_OF_LINE}(name|title), (nom|libelle) (produit|article|element), produits?, articles?, designation, "
    "products?, items?",
    "quantity": f"{_OF_LINE}?(quantity|qty)( refund)?, quantite, qte",
    "unit_price": f"(unit price|prix unitaire|pu|prix|price)( ttc)?, {_OF_LINE}(price|cost), prix produit",
    "unit_price_without_tax": f"(unit price|prix( unitaire| produit)?|pu|price) {_NO_TAX}|puht",
    "line_total": f"({_OF_LINE}|line )total, (total|montant) ligne( ttc)?",
    "shipping": "(order )?shipping( (total|cost|fee|amount))*, (frais|montant) (port|livraison|expedition)( ttc)?, "
    "port",
    "total": "(order |grand )?total( (amount|ttc|commande|paye|paid))*, montant( (total|ttc|commande))*, amount",
    "currency": "devise, (order )?currency",
    **_CONTACT,
}
