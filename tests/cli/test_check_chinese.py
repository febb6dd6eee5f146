def test_a_chinese_typo_says_why_and_only_a_sure_one_fails(run, write):
    write({"a.md": "内存占用超过阀值时会告警。\n\n修改配置文件件之后需要重启服务。\n"})
    found = run("check --format json a.md").records
    assert [(each["word"][-2:], each["fails"]) for each in found] == [("阀值", True), ("件件", False)]
    assert "the two look alike" in run("explain 阀值").output
    assert "typed twice" in run("explain 配置文件件").output
