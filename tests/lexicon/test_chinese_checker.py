import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spellbayes_lexicon.chinese import candidates
from spellbayes_lexicon.chinese import fixes as fixes_module
from spellbayes_lexicon.chinese.checker import ChineseChecker, Usage

SURE = 0.7


@pytest.fixture(scope="module")
def checker():
    return ChineseChecker()


def fixes(checker, line):
    (typos,) = checker.check([line])
    return [(line[typo.start : typo.end], typo.suggestions[0].word) for typo in typos]


def alone(line):
    """A checker for a workspace that holds nothing but this line."""
    return ChineseChecker(usage=Usage.of([line]))


TYPOS = [
    ("请先安装这个软见包，然后重新启动。", "软见包", "软件包"),
    ("这个函数返回一个字付串。", "字付串", "字符串"),
    ("如果连接失拜，请稍后重试。", "失拜", "失败"),
    ("我们明天上午讨轮这个问题。", "讨轮", "讨论"),
    ("😀 把 `config` 里的默任值改掉", "默任值", "默认值"),
    ("数据库连接的超时时间可以在配置文件中设制。", "设制", "设置"),
]
CLEAN = [
    "今天下午开会讨论项目进度，请大家准时参加。",
    "本次测试共运行 12 项，其中 10 项通过、2 项失败。",
    "这个项目使用JavaScript编写，代码放在GitHub上。",
    "请打开window然后点击button继续。",
    "# 读取配置文件并返回结果",
    "周末我想带孩子去公园散步，顺便买点水果。",
    "如果缓存已经过期，就重新向服务器发送请求。",
    "这一行在单词中间折行，后面是配置文",
    "作者：李文建、王成序、张数俱",
    "感谢陈功能和刘世件提交的补丁。",
    "程旭元老师负责这门课。",
    "这个模型由马尔科夫和柯尔莫哥洛夫提出。",
    "合计人民币壹万贰仟叁佰元，共一千零一十七件。",
    "這個程式會讀取設定檔，接著把結果寫入資料庫。",
    "設定ファイルを読み込んで、結果を返します。",
    "取消全连接層",
]


@pytest.mark.parametrize(("line", "written", "meant"), TYPOS)
def test_a_typo_is_caught_without_a_workspace(checker, line, written, meant):
    assert fixes(checker, line) == fixes(alone(line), line) == [(written, meant)]


@pytest.mark.parametrize("line", CLEAN)
def test_clean_text_names_numbers_and_other_scripts_are_left_alone(checker, line):
    assert fixes(checker, line) == fixes(alone(line), line) == []


def test_the_workspace_teaches_its_own_words(checker):
    texts = [
        f"{start}锚框{end}。"
        for start in ("每个", "生成", "调整", "标注")
        for end in ("的大小", "以后", "即可")
    ]
    line = "我们先生成毛框的大小。"
    assert ("毛框", "锚框") not in fixes(checker, line)
    (typo,) = ChineseChecker(usage=Usage.of([*texts * 5, line])).check([line])[0]
    assert line[: typo.start] + typo.suggestions[0].word + line[typo.end :] == "我们先生成锚框的大小。"


def test_a_typo_that_the_workspace_contradicts_is_sure():
    line = "请检查配置文见是否存在。"
    usage = pickle.loads(pickle.dumps(Usage.of(["请检查配置文件是否存在。\n" * 2000, line])))
    ((typo,),) = ChineseChecker(usage=usage).check([line])
    assert SURE <= typo.probability <= 1


@pytest.mark.parametrize("kind", ["words", "ignored"])
def test_an_accepted_word_protects_its_span(kind):
    assert fixes(ChineseChecker(**{kind: ["latin", "字付串"]}), "这个函数返回一个字付串。") == []


@pytest.mark.parametrize(
    ("word", "line", "written"),
    [
        ("卷积层", "这个网络有三个卷基层。", "卷基层"),
        ("暂退法", "训练时使用暂腿法。", "暂腿法"),
        ("门控循环单元", "这里用到门空循环单元。", "门空循环单元"),
        ("CRF标注", "先做CRF标住，再训练。", "CRF标住"),
        ("CRF标注", "先做 (see CRF标住)", "CRF标住"),
        ("卷积LSTM", "我们用卷基LSTM, then stop", "卷基LSTM"),
    ],
)
def test_a_dictionary_word_becomes_a_correction(word, line, written):
    assert fixes(ChineseChecker(words=[word]), line) == [(written, word)]


def test_an_ignored_word_is_no_correction(checker):
    line = "训练时使用暂腿法。"
    assert fixes(ChineseChecker(ignored=["暂退法"]), line) == fixes(checker, line)


def test_knows_general_words_and_the_users(checker):
    assert all(map(checker.knows, ["文件", "神经网络", "操作系统内核"]))
    assert not any(map(checker.knows, ["卷基层", "暂退法", "", "latin"]))
    assert ChineseChecker(words=["暂退法"]).knows("暂退法")


def test_suggestions_replace_the_whole_word_and_follow_the_context(checker):
    assert checker.suggest("迭带器")[0].word == "迭代器"
    assert ChineseChecker(words=["卷积层"]).suggest("卷基层")[0].word == "卷积层"
    assert checker.suggest("工式", "根据数学", "计算")[0].word == "公式"
    assert checker.suggest("latin") == checker.suggest("") == []


pieces = st.sampled_from(
    [*(line for line, _, _ in TYPOS), "卷基层", "基层", "文件", "阀值", *"卷文件的 ，x層の𠀀"]
)
lines = st.lists(pieces | st.text(st.characters(exclude_characters="\n"), max_size=3), max_size=6).map(
    "".join
)


@pytest.fixture(scope="module")
def informed():
    return ChineseChecker(["卷积层", "x文件"], usage=Usage.of([*CLEAN, "\ud800"]))


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(lines, max_size=4))
def test_each_line_is_judged_alone_with_sound_spans(informed, lines):
    found = informed.check(lines)
    for line, typos in zip(lines, found, strict=True):
        (by_itself,) = informed.check([line])
        assert [(t.start, t.end, t.suggestions[0].word) for t in typos] == [
            (t.start, t.end, t.suggestions[0].word) for t in by_itself
        ]
        reached = 0
        for start, end, probability, suggestions, reason in typos:
            assert reached <= start < end <= len(line)
            assert 0.5 <= probability <= 1
            assert sum(s.probability for s in suggestions) == pytest.approx(1)
            assert all(s.word not in ("", line[start:end]) for s in suggestions)
            assert (len(suggestions[0].word) < end - start) == (reason == "doubled")
            reached = end


def test_batches_do_not_change_the_result(informed, monkeypatch):
    line = "".join(line for line, _, _ in TYPOS) + "卷基层"
    whole = fixes(informed, line)
    monkeypatch.setattr(fixes_module, "_BATCH", 3)
    assert fixes(informed, line) == whole != []


def test_a_long_line_without_punctuation(checker):
    assert fixes(checker, "这个函数返回一个字付串" * 500) == [("字付串", "字符串")] * 500


def test_repeating_a_slip_does_not_hide_it_from_a_dictionary_word():
    contexts = [
        (start, end) for start in ("每个", "使用", "第一个", "把") for end in ("的输出", "之后", "很大", "")
    ]
    right, wrong = ([f"{start}{word}{end}。" for start, end in contexts] for word in ("卷积层", "卷基层"))
    checker = ChineseChecker(words=["卷积层"], usage=Usage.of([*right * 4, *wrong[::5]]))
    assert [fixes(checker, line) for line in wrong[::5]] == [[("卷基层", "卷积层")]] * 4


@pytest.mark.parametrize(
    ("word", "line"), [("输入值", "把输入直接映射到输出。"), ("参数名", "我们要给类型参数命名。")]
)
def test_a_character_of_the_next_word_is_no_slip(word, line):
    assert fixes(ChineseChecker([word], usage=Usage.of([line, line])), line) == []


def test_the_dense_table_finds_what_single_lookups_find(monkeypatch):
    lines = [*CLEAN, *(line for line, _, _ in TYPOS)]
    one_by_one = ChineseChecker(usage=Usage.of(lines * 2)).check(lines)
    monkeypatch.setattr(candidates, "_WORTH_A_TABLE", 0)
    assert ChineseChecker(usage=Usage.of(lines * 2)).check(lines) == one_by_one
    assert any(one_by_one)
