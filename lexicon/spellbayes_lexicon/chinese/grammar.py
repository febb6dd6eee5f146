"""What part each general word can play in a term.

The dictionary's parts of speech serve for longer words. A single character has too many uses for its one
tag to be trusted (集 and 层 are tagged as measure words), so those that matter are listed here.
"""

from enum import IntEnum, IntFlag
from functools import cache

import numpy as np
from numpy.typing import NDArray

from spellbayes_lexicon.chinese.alphabet import alphabet
from spellbayes_lexicon.chinese.general_words import general_words


class TermPart(IntEnum):
    """The part that a general word can play in a term."""

    NOUN = 0
    SUFFIX = 1  # a character that makes nouns: 卷积层, 训练集
    ENDING = 2  # a suffix that starts no term
    PREFIX = 3  # a character that starts terms and ends none: 非凸, 超参数
    VERB = 4
    MODIFIER = 5
    MARGINAL = 6  # mostly grammar, yet in a few terms: 键值对, 异步编程
    GLUE = 7  # joins phrases, and is in no term


_BY_TAG = {
    TermPart.VERB: "v vd vg vi vq",
    TermPart.MODIFIER: "a ad ag b",
    TermPart.MARGINAL: "d dg df f m mg mq q s t tg z",
    TermPart.GLUE: "c e o p r rg rr rz u ud ug uj ul uv uz y",
}
_CHARACTERS = {
    TermPart.SUFFIX: "层集值数类量图库表码点体块核框门项名树栈堆流池域键包组链锁端帧页串位元词网宏态",
    TermPart.ENDING: "器率度型性化式法符口机号期者张条份台篇件",
    TermPart.PREFIX: "非可无自子父多单双全超预反互主伪半逆强弱软硬深浅空",
    TermPart.MARGINAL: "不对过上下前后内外一二三四两大小新旧行列按用",
    TermPart.GLUE: (
        "的地得了着和与或及在是为于以将把被从到由向之其该此这那哪每各某个些种次都也就还又而但则即并且会能"
        "要有没让使给如若等时中里来去所很更最较已再才只仅我你您他她它们吗呢吧啊请需应须做说看像比跟同当因"
        "却便出起好太几第至未想叫成么掉完本先欲"
    ),
}
_GLUE_WORDS = (
    "可以 可能 能够 需要 应该 必须 不能 不会 不是 没有 无法 是否 就是 进行 使用 作为 成为 称为 变成 在于 用于 "
    "位于 属于 具有 拥有 包含 包括 提供 得到 导致 出现 看到 看看 知道 希望 想要 尝试 确保 允许 意味着 取决于 "
    "类似 介绍 讨论 了解 考虑 发现 保持 采用 利用 带有 来自 一个 两个 三个 多个 一些 一种 一下 一次 一样 一起 "
    "所有 整个 单个 许多 很多 第一个 之间 之前 之后 上面 下面 前面 后面 时候 现在 已经 非常 通常 仍然 只是 "
    "首先 最后 同样 相同 不同 以下 如下 本章 本节 情况 例子 东西 方面 给定 特定 相应 对应 不再 实际上 不仅 "
    "将会 出来 起来 进去 下来 下去 完毕 为止 所示 请参阅 组成 集中 良好 两种 一条 一段 第二个 "
    "更多 用来 遇到 容易 喜欢 处于 发生 取得 得以 一句 一行 这段 各种 带来 同一 任何"
)
# They narrow down any noun, or go with any verb, and seldom make a new idea of it.
_VAGUE_WORDS = (
    "任意 具体 相关 大量 完整 实际 后续 直接 当前 指定 最新 常见 详细 正常 关键 开始 继续 停止 结束 正在"
)


class Cue(IntFlag):
    """What a word tells about its neighbour."""

    NOUN_FOLLOWS = 1
    OBJECT_FOLLOWS = 2
    VERB_FOLLOWS = 4
    VERB_PRECEDES = 8
    BINDS_CHARACTER = 16  # 更多信息 holds no 多信息, and 这段代码 no 段代码


_CUES = {
    Cue.NOUN_FOLLOWS: "的 个 些 种 该 此 一个 两个 这个 那个 每个 多个 某个 一些 这些 某些 一种 这种 各种",
    Cue.OBJECT_FOLLOWS: "在 从 对 把 用 是 为 和 与 使用 通过 对于 称为",
    Cue.VERB_FOLLOWS: (
        "会 来 地 能 要 不 以 并 可 去 就 再 也 则 所 被 未 请 已 你 都 还 "
        "可以 需要 无法 应该 必须 如何 能够 正在 已经 不会 不能 我们"
    ),
    Cue.VERB_PRECEDES: "了 到 该 此 它 其 为 一个 这个 一些 这些 所有",
    Cue.BINDS_CHARACTER: "更 很 最 较 太 越 这 那 哪 每 某",
}


def has_glue(text: str) -> bool:
    return any(character in _CHARACTERS[TermPart.GLUE] for character in text)


@cache
def term_parts() -> NDArray[np.uint8]:
    """By row of the general words. What they lack, such as a Latin word, is a noun."""
    words = general_words()
    by_tag = {tag: part for part, tags in _BY_TAG.items() for tag in tags.split()}
    part: NDArray[np.uint8] = np.array(
        [by_tag.get(name, TermPart.NOUN) for name in words.tag_names], np.uint8
    )[words.tag]
    is_single = words.keys.sorted < len(alphabet())
    part[is_single & (part >= TermPart.MARGINAL)] = TermPart.MODIFIER
    for listed, characters in _CHARACTERS.items():
        part[words.keys.rows(alphabet().symbols(characters))] = listed
    part[_rows(_VAGUE_WORDS)] = TermPart.MARGINAL
    part[_rows(_GLUE_WORDS)] = TermPart.GLUE
    part[0] = TermPart.NOUN
    return part


@cache
def cues() -> NDArray[np.uint8]:
    """By row of the general words."""
    found = np.zeros(len(general_words().cost), np.uint8)
    for cue, words in _CUES.items():
        found[_rows(words)] |= cue.value
    found[0] = 0
    return found


def _rows(words: str) -> list[int]:
    return [general_words().row(alphabet().symbols(word)) for word in words.split()]
