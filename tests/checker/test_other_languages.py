"""Paragraphs in other languages, with Debian's dictionaries."""

import random

import pytest

from spellbayes.checker.document import Document
from spellbayes.detectors.findings import Kind
from spellbayes_lexicon.hunspell.files import find_dictionary
from tests.checker.checking import check

pytestmark = pytest.mark.usefixtures("dictionaries")

GERMAN = "Die Anwendung speichert ihre Einstellungen in einer Datei, die Sie jederzeit ändern können."
ENGLISH = "The program keeps its settings in a file that you can change at any time."


def checked(text, *tags, path="a.md", **policy):
    return check(text, path, dictionaries=map(find_dictionary, tags), **policy)


def typos(text, *tags, **more):
    """Each as it is written, with its first fix."""
    _, checker, findings = checked(text, *tags, **more)
    return [(f.word, checker.advise(f).suggestions[0].word) for f in findings if f.kind is Kind.TYPO]


@pytest.mark.parametrize(
    ("tag", "text", "typo", "fix"),
    [
        ("de", "Der Server schickt einen Request und wartet auf die Antowrt.", "Antowrt", "Antwort"),
        ("fr", "Lorsqu'il démarre, l'aplication lit d'abord le fichier.", "aplication", "application"),
        ("es", "Guárdalo antes de cambiar la configuracion del servidor.", "configuracion", "configuración"),
        ("ru", "Перед запуском проверьте настрйоки в файле config.", "настрйоки", "настройки"),
        ("pt-BR", "Não é possível salvar o arqiuvo nesta pasta.", "arqiuvo", "arquivo"),
        ("it", "L'utente può cambiare le impostazoini dell'applicazione.", "impostazoini", "impostazioni"),
        ("nl", "De gebruiker kan de instelingen op elk moment wijzigen.", "instelingen", "instellingen"),
        ("pl", "Użytkownik może zmienić ustawinia w każdej chwili.", "ustawinia", "ustawienia"),
        ("el", "Ο χρήστης μπορεί να αλλάξει τις ρυθμσίεις του προγράμματος.", "ρυθμσίεις", "ρυθμίσεις"),
        ("gl", "O usuario pode cambiar a configruación cando queira.", "configruación", "configuración"),
    ],
)
def test_each_paragraph_is_judged_in_its_own_language(tag, text, typo, fix):
    both = f"{text}\n\nYou will recieve a message when it is done.\n"
    assert typos(both, tag) == [(typo, fix), ("recieve", "receive")]
    assert typos(both, tag, english=False) == [(typo, fix)]
    assert [f.word for f in checked(text.replace(typo, fix), tag)[2]] == []


def test_a_word_is_right_only_in_its_own_language():
    text = (
        "Saisissez votre adresse avant de continuer.\n\nEnter the adresse of the server that you want to use.\n\n"
        "Este metodo devuelve una lista con los nombres.\n\nQuesto metodo restituisce una lista con i nomi.\n"
    )
    findings = checked(text, "fr", "es", "it")[2]
    assert [(f.line, f.word) for f in findings if f.kind is Kind.TYPO] == [(2, "adresse"), (4, "metodo")]


def test_a_sentence_full_of_typos_is_still_in_its_language():
    found = typos("Das ist ein Beispeil mit vielen Fehlren in der Beschriebung.", "de")
    assert [typo for typo, _ in found] == ["Beispeil", "Fehlren", "Beschriebung"]


@pytest.mark.parametrize("around", [GERMAN, ENGLISH])
@pytest.mark.parametrize("label", ["## Adresse", "Konfiguration", "Getting started", "| Address | Adresse |"])
def test_a_short_label_in_either_language_is_no_typo(around, label):
    assert typos(f"{around}\n\n{label}\n\n{around}\n", "de") == []


def test_a_key_in_lower_case_needs_no_capital_but_a_word_of_a_sentence_does():
    code = 'tags = ["sicherheit", "bandcamp"]  # Hier geht es um die sicherheit der Daten.'
    assert [f.start for f in checked(code, "de", path="a.py")[2]] == [code.rindex("sicherheit")]


def test_the_real_words_of_another_language_are_no_english_mistakes():
    assert (
        checked("Die Leute, die die Datei an an der Sache beteiligte Stellen senden, was was kostet.", "de")[
            2
        ]
        == []
    )


def test_a_label_is_judged_in_the_language_of_its_file():
    assert typos(f"# Einstelungen\n\n{GERMAN}\n", "de") == [("Einstelungen", "Einstellungen")]


@pytest.mark.parametrize(
    ("tag", "text"),
    [
        ("es", "Não é possível salvar o arquivo porque a pasta de destino está protegida."),
        ("de", "De gebruiker kan de instellingen op elk moment in het bestand wijzigen."),
        ("de", "Vous pouvez modifier les paramètres dans le fichier à tout moment."),
        ("ru", "Користувач може змінити налаштування програми у будь-який час."),
        ("de", "Перед запуском проверьте настрйоки в этом файле."),
    ],
)
def test_a_language_that_is_not_listed_is_left_alone(tag, text):
    assert checked(f"{text}\n\n{ENGLISH}\n", tag)[2] == []


@pytest.mark.parametrize(
    ("tag", "text"),
    [
        ("de", "Die Ein- und Ausgabe der Benutzer*innen nutzt bzw. ruft useState über C:\\neu auf."),
        ("de", "Die **Ein**stellungen liegen unter https://beispeil.de/seitte und in `dattei`."),
        ("de", "Die Gr&ouml;&szlig;e der U\u0308bersicht steht in der Konfigu-\nration des Servers."),
        ("fr", "L’API n'envoie qu'un fichier sélectionné(e) lorsqu'`init` est appelé aujourd'hui."),
        ("es", "Envíamelo cuando termines de configurarlo en Kubernetes."),
        ("ru", "Бо́льшая часть React-компонентов всё ещё работает через callback."),
        ("el", "Πληκτρολογήστε τον κωδικό πρόσβασής σας."),
    ],
)
def test_what_is_right_is_no_typo(tag, text):
    assert typos(text, tag) == []


def test_comments_and_strings_are_judged_but_not_names():
    code = "# Liest die Einstelungen aus der Datei.\ndef loesche_adresse(groesse):\n"
    code += '    print("Die Datei wurde nicht gefudnen.")\n'
    assert typos(code, "de", path="a.py") == [("Einstelungen", "Einstellungen"), ("gefudnen", "gefunden")]
    assert typos(code, "de", path="a.py", roles=["strings"]) == [("gefudnen", "gefunden")]
    assert typos("def recieve_message(): ...", "de", path="a.py") == [("recieve", "receive")]


def test_word_lists_and_directives_apply():
    text = "Каждый хуклет вызывает другие хуклеты, а зорбикс их собирает."
    assert [f.word for f in checked(text, "ru")[2]] == ["хуклет", "хуклеты", "зорбикс"]
    assert checked(text, "ru", words=["хуклет"], ignored=["Зорбикс"])[2] == []
    assert [
        f.word for f in checked(f"{text} <!-- spellbayes:ignore зорбикс -->", "ru", words=["хуклет"])[2]
    ] == []
    assert checked("Der Zorblaxspeicher liegt neben dem Hauptzorblax.", "de", words=["Zorblax"])[2] == []
    assert typos(GERMAN, "de", forbidden=[("Anwendung", ("App",))]) == [("Anwendung", "App")]


def test_edits_give_what_a_fresh_reading_gives():
    rng = random.Random(0)
    lines = [
        GERMAN,
        ENGLISH,
        "",
        "# Einstelungen",
        "Das Beispeil ist gut.",
        "We recieve it.",
        "```",
        "Adresse",
    ]
    document, checker, _ = checked("", "de")
    for _ in range(150):
        start = rng.randrange(len(document.lines))
        end = min(start + rng.randint(0, 3), len(document.lines))
        document.replace(start, end, rng.choices(lines, k=rng.randint(1, 2)))
        fresh = Document("\n".join(document.lines), document.policy, "a.md")
        assert checker.findings(document.reading()) == checker.findings(fresh.reading())
