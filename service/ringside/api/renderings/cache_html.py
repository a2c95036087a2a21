"""A cache's description, as plain HTML that a cache page accepts. Finnish and Polish are model-written."""

from markupsafe import Markup, escape

from ringside.usecases.caches.publishing import Cache

TEXTS = {
    "en": {
        "posted": "The cache is not at the posted coordinates, {posted}.",
        "board": "Draw a ring of {size} squares, numbered clockwise from 0 to {last}. These pieces race round it:",
        "piece": "{piece} starts on square {start}, and its step is {step}.",
        "rules": (
            "The pieces move clockwise one at a time, in number order, round after round. Each always moves by its own step.\n"
            "A piece that ends its move on a square where others stand removes them. Passing a piece, or sharing a start square, does nothing.\n"
            "A removed piece's value is the number of the square where it was removed.\n"
            "The race ends when one piece is left. Its value is its own number: x2 would be 2."
        ),
        "formula": "The cache is at:",
        "check": "Check your answer:",
    },
    "fi": {
        "posted": "Kätkö ei ole ilmoitetuissa koordinaateissa {posted}.",
        "board": "Piirrä kehä, jossa on {size} ruutua, numeroituina myötäpäivään 0–{last}. Sitä kiertävät nämä nappulat:",
        "piece": "{piece} lähtee ruudusta {start}, ja sen askel on {step}.",
        "rules": (
            "Nappulat liikkuvat myötäpäivään yksi kerrallaan numerojärjestyksessä, kierros toisensa jälkeen, kukin aina oman askeleensa verran.\n"
            "Nappula, jonka siirto päättyy toisten ruutuun, poistaa ne. Ohittaminen tai yhteinen lähtöruutu ei vaikuta mihinkään.\n"
            "Poistetun nappulan arvo on sen ruudun numero, jossa se poistettiin.\n"
            "Kisa päättyy, kun yksi nappula on jäljellä. Sen arvo on sen oma numero: x2 olisi 2."
        ),
        "formula": "Kätkö on koordinaateissa:",
        "check": "Tarkista vastauksesi:",
    },
    "pl": {
        "posted": "Skrytki nie ma na podanych współrzędnych {posted}.",
        "board": "Narysuj okrąg z pól ponumerowanych zgodnie z ruchem wskazówek zegara od 0 do {last} (razem {size}). Ścigają się po nim pionki:",
        "piece": "{piece} startuje z pola {start}, a jego krok to {step}.",
        "rules": (
            "Pionki ruszają się zgodnie z ruchem wskazówek zegara, po jednym, w kolejności numerów, runda po rundzie, każdy zawsze o swój krok.\n"
            "Pionek, który kończy ruch na polu z innymi, zbija je. Mijanie pionka ani wspólne pole startowe nic nie zmienia.\n"
            "Wartością zbitego pionka jest numer pola, na którym został zbity.\n"
            "Wyścig kończy się, gdy zostanie jeden pionek. Jego wartością jest jego własny numer: x2 to 2."
        ),
        "formula": "Skrytka znajduje się na współrzędnych:",
        "check": "Sprawdź swoją odpowiedź:",
    },
}


def listing(cache: Cache, language: str, address: str) -> str:
    texts = TEXTS[language]
    parts = [_tag("h2", cache.title)]
    if cache.posted:
        parts.append(_tag("p", texts["posted"].format(posted=cache.posted)))
    if (race := cache.race) and cache.formula:
        pieces = [
            texts["piece"].format(piece=f"x{number}", start=start, step=step)
            for number, (start, step) in enumerate(zip(race["starts"], race["steps"], strict=True), start=1)
        ]
        parts += [
            _tag("p", texts["board"].format(size=race["size"], last=race["size"] - 1)),
            _list("ul", pieces),
            _list("ol", texts["rules"].splitlines()),
            _tag("p", texts["formula"]),
            _tag("p", _tag("b", Markup("<br>").join(cache.formula.splitlines()))),
        ]
    parts.append(
        Markup('<p>{} <a href="{address}">{address}</a></p>').format(texts["check"], address=address)
    )
    return "\n".join(parts) + "\n"


def _tag(name: str, content: str) -> Markup:
    return Markup(f"<{name}>{escape(content)}</{name}>")


def _list(name: str, items: list[str]) -> Markup:
    return _tag(name, Markup().join(Markup("\n") + _tag("li", item) for item in items) + "\n")
