"""The packages that the Chinese data comes from, and the technical text in them."""

import gzip
import re

from .packages import Package

JIEBA = Package("pypi", "jieba", "0.42.1", "MIT")
PYPINYIN = Package("pypi", "pypinyin", "0.55.0", "MIT")
OPEN_GRAM = Package("debian", "sunpinyin-data", "0.1.22+20170109-2", "CC-BY-SA-3.0")

# Each package with its files that are documented in Chinese.
DOCUMENTATION = {
    Package("pypi", "tencentcloud-sdk-python", "3.1.195", "Apache-2.0"): "tencentcloud/**/*.py",
    Package("pypi", "fastnlp", "1.0.1", "Apache-2.0"): "*/fastNLP/**/*.py",
    Package("pypi", "lazyllm", "1.4.0", "Apache-2.0"): "lazyllm/docs/**/*.py",
    Package("npm", "typescript", "5.6.3", "Apache-2.0"): "package/lib/zh-cn/*.json",
    Package("npm", "miniprogram-api-typings", "5.2.3", "MIT"): "package/types/**/*.ts",
    Package("npm", "@ant-design/cli", "6.6.7", "MIT"): "package/data/v6.json.gz",
    Package("npm", "@modern-js/builder-doc", "2.60.0", "MIT"): "package/docs/zh/**/*.md",
    Package("npm", "@cocos/creator-types", "3.8.8", "ISC"): "package/**/*.ts",
}

# A clause from its first Han character to its last, with the character on either side.
_CLAUSE = re.compile("(.?)([\u4e00-\u9fff](?:[^，。；？！：\n]{0,200}[\u4e00-\u9fff])?)(?=(.?))")
_NOT_CHINESE = re.compile("[^\u4e00-\u9fff、]+")


def technical_texts() -> list[str]:
    """One text for each package, a clause a line. Reference manuals repeat themselves, so each is kept once."""
    texts = []
    for package, pattern in DOCUMENTATION.items():
        clauses: dict[str, str] = {}
        for path in sorted(package.unpacked().glob(pattern)):
            content = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
            for line in dict.fromkeys(content.decode().replace("\\n", "\n").splitlines()):
                for before, clause, after in () if line.isascii() else _CLAUSE.findall(line):
                    clause = _NOT_CHINESE.sub("x", clause)
                    clauses.setdefault(clause, before + clause + after)
        texts.append("\n".join(clauses.values()) + "\n")
    return texts
