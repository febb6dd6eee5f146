"""Recognises what is left alone: names and numbers, in which any character of the right sound may be right."""

import re

import numpy as np

from spellbayes_lexicon.discovery.ngrams import Flags
from spellbayes_lexicon.words import HAN_RANGE

# Surnames that are seldom words, and those that often are.
_PLAIN_SURNAMES = (
    "王李刘陈杨赵吴徐孙朱胡郭林罗郑梁谢宋唐韩冯邓曹彭肖潘袁蔡蒋杜苏魏吕丁沈姚卢姜崔钟谭陆汪范廖贾韦邹孟熊秦邱尹薛闫雷侯"
    "陶贺顾郝龚邵覃戴莫孔汤张黄周马董叶"
)
_OTHER_SURNAMES = "何高曾田于余程任金石夏付方白江段龙史黎毛万钱严武向常许"
_TITLES = "先生|女士|小姐|老师|教授|博士|同学|同志|院士|经理|医生|主任|工程师|等人"
_INTRODUCTIONS = "感谢|作者|译者|名叫|我叫|我是|联系|负责人|[由和与及请]"
_SEQUELS = "[说和与及等的在于]|负责|表示|认为|指出|提出|编写|翻译|提供|维护"
# The characters that spell foreign names by sound.
_SYLLABLES = (
    "阿埃艾爱安奥巴拜班邦鲍贝本比彼毕波伯勃博布茨达戴丹道德登狄迪蒂丁杜顿多厄恩尔法菲斐费芬冯佛夫弗福盖冈戈哥格古哈海汉豪"
    "赫亨霍基吉加贾杰金卡凯坎康柯科可克肯库夸奎拉莱赖兰朗劳勒雷蕾里利莉丽林琳隆卢鲁伦罗洛马玛迈麦曼梅蒙米密摩莫默姆穆纳娜奈"
    "内尼妮涅宁纽努诺欧帕潘佩皮珀普奇齐契乔切琼丘瑞萨塞赛桑瑟森沙莎舍施什史斯丝松苏索塔泰坦汤特提汀图托瓦威韦维温沃乌伍西希"
    "谢辛休逊雅亚扬耶叶伊因尤泽扎詹兹佐"
)
_NUMERALS = "〇零一二两三四五六七八九十百千万亿壹贰叁肆伍陆柒捌玖拾佰仟"

_SURNAME = f"[{_PLAIN_SURNAMES}{_OTHER_SURNAMES}]"
_APART = f"(?<![{HAN_RANGE}].)"  # after a name's first character: no Han character comes before it
_PATTERNS = (
    f"{_SURNAME}[{HAN_RANGE}]{{0,2}}(?={_TITLES})",
    f"{_SURNAME}{_APART}[{HAN_RANGE}]{{1,2}}(?![{HAN_RANGE}])",
    f"[{_PLAIN_SURNAMES}]{_APART}[{HAN_RANGE}]{{1,2}}(?={_SEQUELS})",
    f"(?:{_INTRODUCTIONS})[{_PLAIN_SURNAMES}][{HAN_RANGE}]{{1,2}}",
    f"[{_SYLLABLES}][{_SYLLABLES}·]{{2,}}",
    f"[{_NUMERALS}]{{2,}}",
    # Words that the dictionary lacks, and that sound like others: 派生自源文件 holds no slip for 资源.
    "(?:派生|继承|衍生|引用|改编|翻译|复制|导入)自|(?:编译|运行)期|一词|取址",
    "[後於麽]",  # Traditional forms that the alphabet holds, so that a short line of them passes for Simplified
)
_RECOGNISERS = [re.compile(pattern) for pattern in _PATTERNS]


def open_offsets(text: str) -> Flags:
    """For each offset, whether it holds a character that is in no name or number. The text's end holds none."""
    is_open = np.ones(len(text) + 1, np.bool_)
    is_open[-1] = False
    for recogniser in _RECOGNISERS:
        for match in recogniser.finditer(text):
            is_open[match.start() : match.end()] = False
    return is_open
