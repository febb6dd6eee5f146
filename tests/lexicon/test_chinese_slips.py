"""Each kind of Chinese slip, and the correct text that resembles it."""

import random
import re
from itertools import product

import pytest

from spellbayes_lexicon.chinese.alphabet import FIRST_CHARACTER, alphabet
from spellbayes_lexicon.chinese.checker import ChineseChecker, Usage
from spellbayes_lexicon.chinese.mix_ups import mix_ups
from spellbayes_lexicon.chinese.usual_slips import find_usual_slips, usual_slip_list

SURE = 0.7
SLIPS = {
    "sounds like": [
        ("用户因该先阅读文档。", "用户应该先阅读文档。"),
        ("请输入用户名和密码登陆系统。", "请输入用户名和密码登录系统。"),
        ("修复配制文件的读取错误", "修复配置文件的读取错误"),
        ("程序启动时会读取配制。", "程序启动时会读取配置。"),
        ("我们先训练一个神经网路。", "我们先训练一个神经网络。"),
        ("你必须显示地指定类型。", "你必须显式地指定类型。"),
        ("它的作用类似与数组。", "它的作用类似于数组。"),
        ("如果文件不存在，函数回抛出异常。", "如果文件不存在，函数会抛出异常。"),
    ],
    "looks like": [
        ("当内存占用超过阀值时，系统会发出告警。", "当内存占用超过阈值时，系统会发出告警。"),
        ("这个文件己经被删除了。", "这个文件已经被删除了。"),
        ("请先安装项目的依懒。", "请先安装项目的依赖。"),
        ("请先创建一台虚似机。", "请先创建一台虚拟机。"),
        ("该功能尚末实现。", "该功能尚未实现。"),
    ],
    "doubled": [
        ("修改配置文件件之后需要重启服务。", "修改配置文件之后需要重启服务。"),
        ("这是一个常见的的错误。", "这是一个常见的错误。"),
        ("你可以可以在这里修改密码。", "你可以在这里修改密码。"),
        ("请检查数据据库的连接。", "请检查数据库的连接。"),
    ],
    "swapped": [
        ("请重新启动服器务。", "请重新启动服务器。"),
        ("我们使用深度习学模型。", "我们使用深度学习模型。"),
    ],
}
CORRECT = [
    "请先看看日志，再慢慢地检查每一个步骤，一点点缩小范围。",
    "你可以试试这个办法，我们明天再讨论讨论。",
    "参数数量必须一致，然后一个一个地处理。",
    "这些问题往往很难发现，渐渐就被人忘了。",
    "他自己经常修改代码。",
    "请求失败的原因该怎么查？",
    "台风今晚在沿海登陆。",
    "按比例配制溶液，然后加热。",
    "请检查内网路由是否正确。",
    "生成的文件的名称派生自源文件。",
    "最後更新",
    "屏幕上会显示调用栈。",
    "他不在办公室。",
]


def corrected(line, typos):
    for typo in reversed(typos):
        line = line[: typo.start] + typo.suggestions[0].word + line[typo.end :]
    return line


def typos_of(line, *others, **options):
    (typos,) = ChineseChecker(usage=Usage.of([line, *others]), **options).check([line])
    return typos


@pytest.mark.parametrize(
    ("reason", "wrong", "right"), [(reason, *pair) for reason, pairs in SLIPS.items() for pair in pairs]
)
def test_a_slip_is_corrected_with_its_reason(reason, wrong, right):
    typos = typos_of(wrong)
    assert (corrected(wrong, typos), [typo.reason for typo in typos]) == (right, [reason])
    assert typos_of(right) == []


@pytest.mark.parametrize("line", CORRECT)
def test_correct_text_that_resembles_a_slip_is_left_alone(line):
    assert typos_of(line) == []


def test_every_listed_slip_that_is_always_one_is_sure_however_often_it_is_repeated():
    rows = (row for row in usual_slip_list() if not row.before.wanted + row.after.wanted)
    always = {row.slip: row.word for row in rows if row.is_always_wrong}
    lines = [f"嗯{slip}。" for slip in always]  # alone, 任然 passes for a name
    checker = ChineseChecker(usage=Usage.of(lines * 20))
    found = checker.check(lines)
    assert list(map(corrected, lines, found)) == [f"嗯{word}。" for word in always.values()]
    assert all(typo.probability >= SURE for (typo,) in found)
    assert not any(map(checker.knows, always))


def test_accepting_a_usual_slip_silences_it():
    assert typos_of("调低阀值。", words=["阀值"]) == typos_of("调低阀值。", ignored=["阀值"]) == []


def test_sounding_like_a_users_word_or_a_matter_of_style_is_never_sure():
    (term,) = typos_of("训练时使用暂腿法。", words=["暂退法"])
    (style,) = typos_of("请选择一个合适的模版。", "请选择一个合适的模板。\n" * 2000)
    assert 0.5 <= min(term.probability, style.probability) <= max(term.probability, style.probability) < SURE


def test_the_fix_of_any_doubling_only_removes_a_copy():
    rng, doubled = random.Random(0), 0
    for _, line in [pair for pairs in SLIPS.values() for pair in pairs] * 5:
        at, size = rng.randrange(len(line) - 2), rng.choice([1, 2])
        wrong = line[: at + size] + line[at:]
        typos = [typo for typo in typos_of(wrong) if typo.reason == "doubled"]
        assert corrected(wrong, typos) == (line if typos else wrong)
        doubled += len(typos)
    assert doubled > 40


def test_each_row_of_the_usual_slips_is_well_formed():
    for row in usual_slip_list():
        wrong = [at for at, (a, b) in enumerate(zip(row.slip, row.word, strict=True)) if a != b]
        assert wrong[-1] - wrong[0] < 2, row
        assert (alphabet().symbols(row.slip + row.word) >= FIRST_CHARACTER).all(), row
        assert row.pattern == "-" or "_" in re.compile(row.pattern).pattern, row


def test_the_index_finds_a_usual_slip_between_any_of_its_neighbours():
    found = 0
    for row in usual_slip_list():
        for left, right in product(row.before.wanted[:3] or [""], row.after.wanted[:3] or [""]):
            symbols, start = alphabet().symbols(f"\n{left}{row.slip}{right}\n"), 1 + len(left)
            if row.is_at(alphabet().outline(symbols), start):
                assert (start, row) in find_usual_slips(symbols)
                found += 1
    assert found > 3000


def test_a_listed_mix_up_is_likelier_than_another_homophone():
    meant, listed, unlisted = alphabet().symbols("再在宰")[:, None]
    assert mix_ups().lifts(listed, meant) > mix_ups().lifts(unlisted, meant) == 0
