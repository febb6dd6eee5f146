"""A workspace of one page, as a user meets it: discover its terms, accept them, check it."""

import pytest

from spellbayes_lexicon.chinese.checker import ChineseChecker, Usage
from spellbayes_lexicon.chinese.terms import discover
from spellbayes_lexicon.discovery.term import Status

LEARNING = """\
# 入门笔记

神经网络由许多层组成。我们用训练集来训练神经网络，再用另一批数据检验效果。
卷积层负责提取局部特征，每个卷积层后面通常跟着一个激活函数。
如果训练集太小，神经网络很容易记住答案。这时可以扩充训练集，或者去掉一个卷积层。
第二个卷基层的输出比较大，所以我们在卷基层之后做了一次池化。

注意力先比较查询和键，查询和键的长度必须相同，因为查询和键要逐项相乘。
分词之后用CRF标注找出人名。CRF标注速度很快，因此我们保留了CRF标注。
运行程序之前请安装依赖。你可以直接运行程序，也可以在容器里运行程序。
"""
SERVICES = """\
# 服务治理

每个服务启动后都会向注册中心报告地址。调用方从注册中心拉取列表，注册中心不可用时使用本地缓存。
下游出错太多时，熔断器会打开；熔断器打开期间请求直接失败。半分钟后熔断器放行少量请求。
请不要手动关闭融断器，融断器的状态由系统维护。
限流采用令牌桶。令牌桶的容量可以配置，每个接口有自己的令牌桶。
上线前先做灰度发布。灰度发布期间要观察错误率，错误率升高就停止灰度发布并回滚。
修改配置以后需要重启服务。如果无法重启服务，请联系值班人员；值班人员会帮你重启服务。
任务开始执行后不能取消，所以开始执行之前请确认参数，等它开始执行就晚了。
"""
BIOLOGY = """\
# 实验记录

我们先提取总RNA，再用逆转录酶合成模板。逆转录酶对温度敏感，加入逆转录酶以后要放在冰上。
每个样品设三个复孔，并以内参基因校正。内参基因的表达应当稳定，本次选用两个内参基因。
扩增结束后查看熔解曲线。熔解曲线只有一个峰，说明产物单一；若熔解曲线有杂峰，多半是引物二聚体。
为减少引物二聚体，可以提高退火温度。退火温度过高则产量下降，而引物二聚体也未必消失，因此退火温度要逐步调整。
昨天的内餐基因数据有误，王小明已经重新测了内餐基因。
"""
STORAGE = """\
## 存储引擎

写入先进入预写日志，然后放进内存表。内存表写满以后会变成只读，后台线程把内存表刷到磁盘。
进程崩溃时，我们重放预写日志来恢复数据；预写日志在刷盘之后删除。
读取时先查布隆过滤器。布隆过滤器可能误报，但不会漏报，所以每个文件都带一个布隆过滤器。
合并会带来写放大。降低写放大的办法是增大每层的容量，不过写放大和读性能总要取舍。
旧版本的预写日至没有校验和，升级前请清空预写日至。
读取数据很快，写入数据较慢。读取数据不加锁，读取数据时也不会阻塞合并。
"""
GAMES = """\
角色的动作由行为树控制。行为树每帧更新一次，策划可以在编辑器里修改行为树。
怪物靠导航网格寻路，地形改变后要重新烘焙导航网格，否则导航网格会和场景不一致。
每个角色有一个碰撞体。碰撞体太大会卡在门口，太小的碰撞体又会穿墙。
法线贴图让表面显得凹凸不平。没有法线贴图的模型看起来很平，请给主角加上法线贴图。
点击按钮可以保存场景，再次点击按钮会覆盖，不点击按钮就不会保存。
行为数的节点不要太多，复杂的行为数很难调试。
"""
WEB = """\
# 前端性能
首屏时间是最重要的指标。为了缩短首屏时间，我们改用服务端渲染，并对图片做懒加载。
服务端渲染会增加机器的负担，因此只有首页启用服务端渲染。懒加载由浏览器完成，旧浏览器不支持懒加载。
长列表使用虚拟滚动。虚拟滚动只渲染可见的行，开启虚拟滚动以后首屏时间也降了一半。
如果虚拟滚动出现空白，请刷新页面。刷新页面后仍有问题，就清除缓存再刷新页面。
注意蓝加载的图片要写明尺寸，否则蓝加载会让页面跳动。
"""
COMPILERS = """\
词法分析器把源码切成记号，语法分析器再建出抽象语法树。词法分析器是手写的，因为生成的词法分析器太慢。
类型检查在抽象语法树上进行，之后把抽象语法树降为中间表示。中间表示由基本块组成，每个基本块以跳转结束。
常量折叠在中间表示上完成。常量折叠之后会删去到不了的基本块，再做一次常量折叠。
遇到非法字符时报告错误，类型不符也报告错误，报告错误后继续分析。
空的基本快会被合并，基本快的编号不变。
"""

PAGES = {
    "learning": (LEARNING, "神经网络 训练集 卷积层 CRF标注", "卷基层", "卷积层"),
    "services": (SERVICES, "注册中心 熔断器 令牌桶 灰度发布", "融断器", "熔断器"),
    "biology": (BIOLOGY, "逆转录酶 内参基因 熔解曲线 引物二聚体 退火温度", "内餐基因", "内参基因"),
    "storage": (STORAGE, "预写日志 内存表 布隆过滤器 写放大", "预写日至", "预写日志"),
    "games": (GAMES, "行为树 导航网格 碰撞体 法线贴图", "行为数", "行为树"),
    "web": (WEB, "首屏时间 服务端渲染 懒加载 虚拟滚动", "蓝加载", "懒加载"),
    "compilers": (COMPILERS, "词法分析器 抽象语法树 中间表示 基本块 常量折叠", "基本快", "基本块"),
}


@pytest.mark.parametrize("name", PAGES)
def test_its_terms_are_offered_and_no_fragment_clause_or_typo(name):
    page, terms, _, _ = PAGES[name]
    assert {term.term for term in discover([page]) if term.status == Status.OFFERED} == set(terms.split())


@pytest.mark.parametrize(
    "name",
    [name for name in PAGES if name != "storage"],  # 至 is a word of grammar
)
def test_its_repeated_typo_is_held_back_with_the_fix(name):
    page, _, typo, fix = PAGES[name]
    assert {term.term: term.fix for term in discover([page]) if term.fix} == {typo: fix}


@pytest.mark.parametrize("name", PAGES)
def test_once_the_terms_are_accepted_each_use_of_the_typo_is_found(name):
    page, terms, typo, fix = PAGES[name]
    for text in (page, typo):
        lines = text.split("\n")
        found = ChineseChecker(terms.split(), usage=Usage.of([text])).check(lines)
        assert [
            (line[each.start : each.end], each.suggestions[0].word)
            for line, typos in zip(lines, found, strict=True)
            for each in typos
        ] == [(typo, fix)] * text.count(typo)
