import ast
import gettext
import re
from string import Formatter

import pytest
from babel.messages.pofile import read_po

from build_scripts.translations import CATALOGUE, ROOT, source_messages
from medeval_gui.present.words.agreement import IN_TERMS_OF_AGREEMENT
from medeval_gui.present.words.notice_texts import TEXTS
from medeval_gui.present.words.problems import CAUSES
from medeval_gui.present.words.step_problems import STEP_CAUSES
from medeval_gui.present.words.wording import Wording, language_for

with CATALOGUE.open("rb") as file:
    TRANSLATED = {
        (message.id[0] if message.pluralizable else message.id): "".join(message.string)
        for message in read_po(file)
        if message.id
    }


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


def test_every_message_is_translated_with_its_placeholders():
    wanted = {message.id[0] if message.pluralizable else message.id for message in source_messages() if message.id}
    assert wanted == set(TRANSLATED), "run: python build_scripts/dev.py translate"
    assert [text for text, chinese in TRANSLATED.items() if not chinese] == []
    assert [text for text, chinese in TRANSLATED.items() if placeholders(text) != placeholders(chinese)] == []


def test_the_compiled_catalogue_is_current():
    with CATALOGUE.with_suffix(".mo").open("rb") as file:
        compiled = gettext.GNUTranslations(file)
    assert {text: compiled.gettext(text) for text in TRANSLATED} == TRANSLATED


def test_the_chinese_is_that_of_taiwan():
    foreign = re.compile("患病率|閥值|置信|概率|似然比|金標準|亞組|數據|文件|導入|導出|軟件|信息|默認|設置")
    assert [chinese for chinese in TRANSLATED.values() if foreign.search(chinese)] == []


@pytest.mark.parametrize(("kind", "worded"), [("Problem", CAUSES | STEP_CAUSES), ("Notice", TEXTS)])
def test_every_code_in_the_source_has_words(kind, worded):
    codes = {
        node.args[0].value
        for path in (ROOT / "medeval_gui").rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Call)
        and getattr(node.func, "id", "") == kind
        and isinstance(node.args[0], ast.Constant)
    }
    assert codes and codes <= set(worded)


def test_the_systems_language():
    names = ("zh_TW.UTF-8", "zh-Hant-TW", "Chinese (Traditional)_Taiwan.950", "en_US", "C")
    assert [language_for(name) for name in names] == ["zh-TW", "zh-TW", "zh-TW", "en", "en"]


def test_every_message_that_agreement_rewords_exists():
    assert set(IN_TERMS_OF_AGREEMENT) <= set(TRANSLATED)


def test_chinese_sets_off_a_latin_value_by_spaces():
    say = Wording("zh-TW")
    assert say.all_of(["AUC", "敏感度"]) == "AUC 與敏感度" and say.all_of(["敏感度", "AUC"]) == "敏感度與 AUC"
    assert say.all_of(["{0}", "特異度"]) == "{0}與特異度"
    assert [say("Diagnostic performance of {score}", score=name) for name in ("qXR2", "肺炎")] == [
        "qXR2 的診斷效能",
        "肺炎的診斷效能",
    ]
