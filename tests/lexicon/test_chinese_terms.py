from math import log10

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spellbayes_lexicon.chinese import alphabet
from spellbayes_lexicon.chinese.terms import discover
from spellbayes_lexicon.discovery import ngrams
from spellbayes_lexicon.discovery.term import Status

PAGES = [
    """# 入门
神经网络由许多层组成，其中卷积层负责提取特征。
我们先把数据分成训练集和验证用的部分。
在训练集上运行几轮以后，神经网络的误差会明显下降。
每个卷积层都有自己的参数；卷积层的输出交给下一步。
注意力先比较查询和键，再把结果加起来。
""",
    """
如果训练集太小，神经网络就会记住答案。
这时可以减少卷积层，或者扩充训练集。
查询和键的长度必须相同，因为查询和键要逐项相乘。
分词之后用CRF标注来找出人名。CRF标注的速度很快，所以我们保留了CRF标注。
较深的神经网络需要更多时间，最后一个卷积层也更难调好。
请把卷积层、池化和输出分开测试。
""",
]
TERMS = {"神经网络", "训练集", "卷积层", "CRF标注"}


def by_status(texts, status, **options):
    return {term.term: term for term in discover(texts, **options) if term.status == status}


def test_a_small_workspace_offers_its_terms_and_no_fragment_or_phrase():
    assert set(by_status(PAGES, Status.OFFERED)) == TERMS


def test_a_term_reports_its_uses():
    terms = by_status(PAGES, Status.OFFERED)
    assert (terms["卷积层"].count, terms["卷积层"].files, terms["卷积层"].example) == (6, 2, (0, 1))
    mixed = terms["CRF标注"]
    assert (mixed.length, mixed.count, mixed.files, mixed.example) == (3, 3, 1, (1, 4))
    assert mixed.left_entropy == mixed.right_entropy == pytest.approx(log10(3))
    assert all(1 <= term.score <= 10 for term in terms.values())


def test_everything_adds_weak_and_known_terms_in_order_of_score():
    terms = discover(PAGES, known=["训练集", "crf标注"], everything=True)
    statuses = {term.term: term.status for term in terms}
    assert statuses["训练集"] == statuses["CRF标注"] == statuses["输出"] == Status.KNOWN
    assert Status.WEAK in statuses.values()
    assert [term.score for term in terms] == sorted((term.score for term in terms), reverse=True)
    assert {term.term for term in discover(PAGES, known=["训练集", "crf标注"])} == {"神经网络", "卷积层"}


def repeated(word):
    return f"这里的{word}很重要。\n{word}是第一步，请检查{word}。\n"


@pytest.mark.parametrize(
    ("typo", "fix", "texts", "known"),
    [
        ("卷基层", "卷积层", PAGES * 2, []),
        ("暂腿法", "暂退法", PAGES, ["暂退法"]),
        ("配置文见", "配置文件", PAGES, []),
        ("服务气", "服务器", PAGES, []),
    ],
)
def test_a_repeated_typo_is_a_near_miss_with_its_fix(typo, fix, texts, known):
    texts = [*texts, repeated(typo)]
    assert by_status(texts, Status.NEAR_MISS, known=known)[typo].fix == fix
    assert typo not in by_status(texts, Status.OFFERED, known=known)


def test_a_term_that_holds_a_near_miss_is_not_offered():
    texts = [*PAGES * 4, repeated("卷基层"), repeated("卷基层权重")]
    assert not [term for term in by_status(texts, Status.OFFERED) if "卷基" in term]


@pytest.mark.parametrize(
    "line", ["這個資料庫很大，資料庫的備份在資料庫旁邊。", "設定画面を開く。設定画面は広い。設定画面"]
)
def test_traditional_chinese_and_japanese_have_no_terms(line):
    assert discover([line] * 3, everything=True) == []


pieces = st.sampled_from(["卷积层", "训练", "集", "的", "GPU", "3", "\n", "，", " ", "喆", "𠀀", "\ud800"])


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.lists(pieces | st.text(max_size=2), max_size=30).map("".join), max_size=3))
def test_any_texts_give_terms_that_are_where_they_say(texts):
    for term in discover(texts, everything=True):
        text, line = term.example
        assert term.term in texts[text].split("\n")[line]
        assert 0 < term.score <= 10
        assert 1 <= term.files <= term.count


def test_a_phrase_of_the_workspaces_own_words_is_no_near_miss():
    elsewhere = [
        f"{start}示例{end}。"
        for start in ("这个", "下面的", "见", "把")
        for end in ("", "很短", "改好", "中")
    ]
    assert by_status([repeated("运行示例"), *elsewhere], Status.NEAR_MISS) == {}


def test_working_in_parts_changes_no_term(monkeypatch):
    def figures():
        return [
            (t.term, t.count, t.files, t.status, t.example, t.pmi) for t in discover(PAGES, everything=True)
        ]

    whole = sorted(figures())
    monkeypatch.setattr(alphabet, "_PIECE", 30)
    monkeypatch.setattr(ngrams, "_PART", 20)
    assert sorted(figures()) == whole != []


def test_an_english_gloss_raises_the_score():
    def score(gloss):
        texts = [*PAGES, f"这叫做 导航网格{gloss}。\n", repeated("导航网格")]
        return by_status(texts, Status.OFFERED)["导航网格"].score

    assert score("（navigation mesh）") > score("（见下图）") + 1
