"""The rows of code that is read from its tokens: Pygments's, or its delimiters where those are all its syntax."""

from spellbayes.syntax.filetype import FileType, StringsChecked
from spellbayes.syntax.lexical import Lexis
from spellbayes.text.spans import Role

_BLOCK = (("/*", "*/"),)
_C = Lexis(("//",), _BLOCK)
_HASH = Lexis(("#",))
_LISP = Lexis((";",), quotes='"')
_PHRASES, _SENTENCES = StringsChecked.PHRASES, StringsChecked.SENTENCES

_DECLARED = r"""^\s*+(?:(?:pub|public|private|protected|internal|export|local|static|async|final|abstract|inline)\s++)*+
    (?: (?i:def|fn|fun|func|function|proc|procedure|sub|subroutine|macro|method|let|var|val|dim|signal)!?\s++
        (?:mut\s++|rec\s++|[a-z]:)?+([^\W\d]\w*+)(?![.:]\w|::)
      | (?i:class|struct|enum|union|interface|trait|record|type|const|model|entity)\s++([^\W\d]\w*+)
        (?=\s*+(?:[{:<(=*\[]|$|is\b|extends\b)) )"""
_IMPORTS = (
    r"^\s*+(?:\#\s*+)?(?i:import|include|require|use|using|open|from|load|source|extern|override)\b[^\#\n]*+"
    r"| \{\$[^}\n]*+"
)

# Not knowing its marks, we take only those that stand as they do in a comment.
_LIKELY_COMMENT = r"(?:(?m:^)[ \t]*+(?:[#;%!]++|--++|')|[ ](?:#|--))[ ](.*)"
_ANY = Lexis(("//",), _BLOCK, quotes='"', unquoted=((_LIKELY_COMMENT, Role.COMMENT),))

UNLISTED = FileType("source", "", "", _ANY, strings=_PHRASES, defines=_DECLARED, skips=_IMPORTS, apostrophe="",
                    has_inert_comments=False, is_guessed=True)  # fmt: skip
"""Code of a type that has no row."""
LEXED = UNLISTED._replace(
    lexis=Lexis(("//", "#", "--", ";", "%", "!", "'"), (*_BLOCK, ("(*", "*)")), quotes='"'),
    has_inert_comments=True,
    is_guessed=False,
)
"""Such code, if Pygments knows it. `lookup` adds the name and the lexer, which tells which marks are its own."""
C_LIKE = LEXED._replace(lexis=_C)


def _lexed(name: str, files: str, aliases: str, lexis: Lexis, lexer: str = "", **more: object) -> FileType:
    row = UNLISTED._replace(name=name, files=files, aliases=aliases, lexis=lexis, lexer=lexer)
    return row._replace(has_inert_comments=True, is_guessed=False)._replace(**more)  # type: ignore[arg-type]


# What Dart and Groovy share with Java: a type or a keyword, then the name.
_TYPE = (
    r"(?:void|int|double|num|bool|boolean|long|float|dynamic|[A-Z][\w.]*+(?:<[\w<>?,.\[\] ]*>)?(?:\[\])?\??)"
)
_ENUM = r"\benum\s++(\w++)\s*+\{(?P<each>[\w\s,]*+)"
_TYPED = rf"""{_ENUM} | \b(?:class|enum|mixin|interface|trait|typedef|extension)\s++(?!on\b)(\w++)
    | (?:\b(?:def|var|final|const|get|set)|(?<![\w.@]){_TYPE})\s++([a-z_]\w*+|[A-Z_]++\b)
      (?:\((?P<list>[^()]*+)\)(?=\s*+(?:\{{|=>|async))|(?=\s*+(?:[(;,)}}{{=]|in\b|$)))"""
_OVERRIDE = r"@[oO]verride\s++[^={;\n]*+"

_SQL_TYPE = r"""(?:(?:big|small|tiny|medium)?(?:int|serial|text)|integer|n?(?:var)?char|character|bool|date|time
    | numeric|decimal|real|float|double|jsonb?|uuid|blob|bytea|number|string|enum|money|bit)
    (?:[248]|ean|time|stamp|stamptz)?\b"""
_SQL = rf"""(?i)\bcreate\s++(?:(?:or|replace|unique|temp|temporary|materialized|unlogged|virtual)\s++)*+
      (?:table|view|index|function|procedure|trigger|sequence|type|schema|domain)\s++(?:if\s++not\s++exists\s++)?+
      (?:[\w"`\[\]]++\.)?+["`\[]?(\w++)
    | (?:^|[(,]|\badd\s++(?:column\s++)?+|\bdeclare\s)\s*+["`\[@]?
      (?!(?:setof|inout|variadic|ifnull)\b)(\w++)["`\]]?\s++\[?{_SQL_TYPE}
    | \bconstraint\s++(\w++)\s++(?:primary|foreign|unique|check) | \bas\s++(?-i:([a-z]++_\w++))"""
_SQL_LEXIS = Lexis(("--",), _BLOCK, quotes="", unquoted=((r"'((?:[^'\n]|'')*+)'?", Role.STRING),))

# Make's own and GNU's conventional names are not the author's.
_MAKE = r"""^(?:(?:export|override|define)[ ]++)?+
      (?!\w*(?:FLAGS|LIBS|LDADD|OBJS|SRCS)\b|[a-zA-Z]++(?<=dir|DIR)\b|\w+_la_|(?:no)?(?:inst|dist)_)
      ([A-Za-z]\w{5,}+)[ ]*+(?::{1,2}|\?)?=
    | ^(?![a-z]+(?:clean|check|dirs)\b)([a-zA-Z][\w-]*+)[ ]*+:(?!=)"""
_MAKE_LEXIS = _HASH._replace(
    unquoted=((r"""(?:\$\((?:info|warning|error)|\becho)[ ]([A-Za-z][^"'\n;&|>)]*+)""", Role.STRING),)
)
_SETTING = r"(?m:^)(?:[^\s=:#;\[][^=:\n]*+[=:]|[ \t])[ \t]*+[\"']?+(?![#;])((?:[^\n ]|[ ](?![#;][ ]))++)"
_INI = Lexis(("#", ";"), quotes="", unquoted=((_SETTING, Role.STRING),))
_STYLES = r"""^\s*+(?:[$@](?!import|use|include)|--)([\w-]++)\s*+: | @(?:mixin|function|keyframes)\s++([\w-]++)
    | (?:^|[\s,>&])[.%](?!\d)([\w-]++)(?=[^;]*[{,]\s*+$|[^;(]*\{)"""
_LISP_NAME = r"([^\s()\[\]{}\"';^]++)"
_LISP_DEFINES = rf"""\((?:cl-)?def(?!method|advice|project|ine-key|system|package|ault|er\b)[\w*-]*+\s++
    (?:\^\S++\s++)*+\(?+{_LISP_NAME}(?:\s++[\[(](?P<each>[\w\s&?*-]*+)[\])])?"""
_PERL = r"""\bsub\s++(?![A-Z]++\b)(\w++) | \b(?:my|state)\s++[$@%](\w++) | \bmy\s*+\((?P<each>[^()]*+)\)
    | \bour\s++[$@%](?![A-Z_]++\b)(\w++) | \buse\s++constant\s++(\w++)"""
_FORTRAN = r"""(?i)^\s*+(?!end)(?:[\w()=*]++\s++){0,3}?(?:subroutine|function|program|module(?!\s++procedure))
      \s++(\w++)
    | ^(?!\s*+(?:use|import|external|intrinsic|public|private)\b|.*\b(?:external|intrinsic)\b)
      [^!]*?::(?P<list>[^!]*+)"""
_SOLIDITY = rf"""{_ENUM} | \b(?:contract|interface|library|struct|enum|event|error|modifier|function)\s++(\w++)
    | (?:\b(?:u?int\d*+|bytes\d*+|address|bool|string|[A-Z]\w*+)(?:\[\d*+\])*+|=>[^()]*+\)++)
      (?:\s++(?:public|private|internal|constant|immutable|memory|calldata|storage|indexed|payable))*+
      \s++(\w++)(?=\s*+(?:[;,)]|=(?![=>])))"""
_BANG = Lexis(("!",))

# fmt: off
UNPARSED = (
    _lexed("dart", ".dart", "", _C, "javascript:DartLexer", defines=_TYPED, apostrophe="\\'", has_markdown_docs=True,
           skips=rf"^(?:import|export|part)[ ].* | {_OVERRIDE} | ignore(?:_for_file)?:.* | \[[\w.]++\](?!\()"
                 r"| \{@(?:end)?(?:template|macro|tool)[^}]*+"),
    _lexed("groovy", ".groovy .gradle .gvy jenkinsfile", "", _C, "jvm:GroovyLexer", defines=_TYPED, apostrophe="\\'",
           skips=rf"^import[ ].* | {_OVERRIDE} | \b(?:sh|bat|powershell)[ (]++(?:script:[ ])?['\"].*"),
    _lexed("perl", ".pl .pm .t .psgi cpanfile", "", _HASH, "perl:PerlLexer", regions="perl:regions", defines=_PERL,
           skips=r"^\s*+(?:use|no|require)[ ](?!constant)[^\#\n]*+ | \bq[wrx]\s*+[(/{\[][^)/}\]]*+"
                 r"| \#\#[ ]no[ ]critic.*",
           apostrophe="\\'", has_snake_case=True, end_of_code="__(?:END|DATA)__"),
    _lexed("r", ".r .rprofile", "rscript", _HASH, "r:SLexer", apostrophe="\\'",
           defines=r"^\s*+(?![\w.]+\.(?:default|frame)\b)([\w.]++)\s*+(?:<<?-|=\s*+(?=function))"
                   r"| \bfunction\s*+\((?P<list>[^()]*+)",
           skips=r"""\#'\s*+@(?:import\w*+|export\w*+|rdname|inherit\w*+|aliases|keywords|family|useDynLib|method|usage
               |docType|include|name|S3method)\b.* | \\(?:code|link|pkg|eqn|deqn|url|href|file)\b(?:\[.*?\])?\{[^}]*+
               | \\[a-zA-Z]++(?=\{) | \[[\w.:]++(?:\(\))?\](?!\() | \#\|[ ].*"""),
    _lexed("erlang", ".erl .hrl .xrl .yrl .escript rebar.config", "", Lexis(("%",), quotes='"'), "erlang:ErlangLexer",
           defines=r"""^([a-z]\w*+)\((?:(?P<each>[A-Z_]\w*+(?:,[ ]?[A-Z_]\w*+)*+)\))? | ^\s++([A-Z]\w*+)[ ]=[ ]
               | ^-(?:record|define|type|opaque)[ (]++(\w++)""",
           skips=r"^-include.* | ~[\d.]*+[a-z] | @spec[ ].*", has_snake_case=True),
    _lexed("clojure", ".clj .cljs .cljc .edn .bb", "", _LISP, "jvm:ClojureLexer", defines=_LISP_DEFINES,
           skips=r'\#"(?:[^"\\]|\\.)*+ | \[\[\S+?\]\] | `[^`\s"][^`"\n]*+`'),
    _lexed("emacs-lisp", ".el .emacs", "elisp", _LISP, "lisp:EmacsLispLexer", defines=_LISP_DEFINES,
           skips=r"`[^\s`']++' | \\\\[\[<{][^\]>}]*+ | ;;;\#\#\#\w++ | ^;;[ ](?:Author|Maintainer|Package-\w++):.*"),
    _lexed("lisp", ".lisp .lsp .asd .cl", "common-lisp commonlisp", _LISP, "lisp:CommonLispLexer",
           defines=_LISP_DEFINES,
           skips=r"~[\d,:@]*+[a-zA-Z]"),
    _lexed("scheme", ".scm .ss .sld .sps .fnl", "guile fennel", _LISP, "lisp:SchemeLexer", defines=_LISP_DEFINES,
           skips=r"~[a-zA-Z]"),
    _lexed("racket", ".rkt", "", _LISP, "lisp:RacketLexer", defines=_LISP_DEFINES, skips=r"~[a-zA-Z]"),
    _lexed("tcl", ".tcl .tk .exp .xdc .sdc", "tclsh wish expect", Lexis(("#",), quotes='"'), has_snake_case=True,
           defines=r"^\s*+proc\s++(?:[\w:]*::)?(\w++)(?:\s++\{(?P<each>[\w ]*+)\})?"
                   r"| ^\s*+(?:set|variable)\s++(\w++)\s",
           skips=r"\[(?:[^\[\]\"\n]|\[[^\[\]\"\n]*+\])*+\] | \breg(?:exp|sub)[ ][^\#\n]*+"),
    _lexed("fortran", ".f90 .f95 .f03 .f08", "fortran-modern fortranfreeform", _BANG, "fortran:FortranLexer",
           defines=_FORTRAN, skips=r"!(?:\$|(?i:dir|dec|gcc)\$).*", apostrophe="''", has_snake_case=True),
    _lexed("fixed-form fortran", ".f .for .f77 .ftn", "fortranfixedform",
           _BANG._replace(unquoted=((r"(?m:^)[cC*](.*)", Role.COMMENT),)), defines=_FORTRAN, apostrophe="''"),
    _lexed("nix", ".nix", "", Lexis(("#",), _BLOCK, ("''",), quotes='"'), "nix:NixLexer", strings=_SENTENCES,
           defines=r"\blet\s++([\w-]++)\s*+= | ^\s*+([a-z][\w-]*+)\s*+=\s*+(?:\w++:\s|(?:lib\.)?mk(?:Enable)?Option)"),
    _lexed("matlab", "", "octave", Lexis(("%",)), "matlab:MatlabLexer", apostrophe="''",
           signs=((".m", r"(?ms)\A(?!.*^(?:#|@interface|@impl|@import)).*^[ \t]*+(?:%|function\b|end\b)"),),
           defines=r"^\s*+function\s++(?:[^=(]*+=\s*+)?+(\w++)(?:\((?P<list>[^()]*+))? | ^\s*+(\w++)\s*+=(?!=)",
           skips=r"%\#\w++ | %[A-Z]{3,}\b"),
    _lexed("prolog", "", "", Lexis(("%",), _BLOCK), "prolog:PrologLexer", signs=((".pl", r"(?m)^:- |^\w+\(.*\) :-"),)),
    _lexed("vim", ".vim .vimrc vimrc", "viml", Lexis(quotes="'", unquoted=((r'(?m:^)[ \t]*+"(.*)', Role.COMMENT),
           (r'"((?:[^"\\\n]|\\.)*+)"', Role.STRING))), strings=_SENTENCES, inert_comment=('"', ""), apostrophe="''",
           defines=r"^\s*+(?:function!?\s++(?:s:)?|let\s++[sl]:)(\w++)(?!:)"),
    _lexed("batch", ".bat .cmd", "dosbatch", Lexis(("::",), quotes="", unquoted=((r"(?im:^[ \t@]*+rem\b(.*))",
           Role.COMMENT), (r"(?i:\becho[ .]([^\n>&|]*+))", Role.STRING))), strings=_SENTENCES, skips=r"%\w++%"),
    _lexed("sql", ".sql .psql .pgsql .ddl .pks .pkb .prc",
           "mysql postgresql postgres plpgsql sqlite", _SQL_LEXIS,
           strings=_SENTENCES, defines=_SQL, apostrophe="''", has_snake_case=True,
           skips=r"--[ ]*+(?:SELECT|INSERT|UPDATE|DELETE|CREATE|DROP|ALTER)[ ].*"
                 r"| --[ ]*+(?:\+goose|\+migrate|name:|noqa).*"),
    _lexed("protobuf", ".proto .thrift .fbs .capnp", "proto3", _C, strings=_SENTENCES,
           defines=r"""\b(?:message|enum|service|rpc|oneof|struct|table|union|exception)\s++(\w++)(?=\s*+(?:[{(]|$))
               | (?:^|[{};])\s*+(?!option|syntax|edition)(?:[\w.]++(?:<[^<>]*+>)?\s++)*?(\w++)\s*+=\s*+-?\d
               | ^\s*+\d++:(?:\s++[\w.<>,]++)+?\s++(\w++)\s*+(?:[,;=]|$)""", skips=r"buf:lint.*"),
    _lexed("solidity", ".sol", "", _C, defines=_SOLIDITY, apostrophe="\\'",
           skips=r"^import[ ].* | solhint-.* | @inheritdoc[ ]\w++ | \bfunction[ ]\w++(?=.*\boverride\b)"),
    _lexed("graphql", ".graphql .gql .graphqls", "", Lexis(("#",), (('"""', '"""'),), quotes='"'),
           defines=r"""^(?:type|input|enum|interface|union|scalar|fragment|query|mutation|subscription)\s++(\w++)
               | \b(\w++)(?=(?:\([^()]*+\))?+:\s*+\[*+[A-Z][a-zD]) | ^\s++([A-Z][A-Z_]++)\s*+$"""),
    _lexed("makefile", ".mk .mak .am .make makefile gnumakefile justfile .just", "make", _MAKE_LEXIS, defines=_MAKE,
           strings=_SENTENCES, skips=r"\$[({][^(){}\s]*+", has_snake_case=True),
    _lexed("cmake", ".cmake cmakelists.txt", "", Lexis(("#",), (("#[[", "]]"),), ('"',), quotes=""),
           defines=r"(?i)\b(?:function|macro|option|set)\s*+\(\s*+"
                   r"(?!c(?:make|pack|test)_|env\b|\w*(?:flags|libs|srcs)\b)(\w++)(?![$-])",
           has_snake_case=True, skips=""),
    _lexed("dockerfile", ".dockerfile dockerfile containerfile", "docker", _HASH, strings=_SENTENCES,
           defines=r"(?i)^arg\s++(?!target|build[a-z]++\b)(\w++) | ^from\s.*\sas\s++([\w-]++)",
           keys=r"^ENV\s++(\w++)", skips=r"^\#[ ]?(?:syntax|escape|check)=.*"),
    _lexed("stylesheet", ".scss .sass .less .styl .pcss", "stylus postcss", _C, strings=_SENTENCES, defines=_STYLES,
           skips=r"@(?:import|use|forward|extend)[ ][^;\n]*+", apostrophe="\\'"),
    _lexed("ini", ".ini .cfg .conf .cnf .properties .env .editorconfig .service .socket .timer .desktop .gitconfig "
           ".npmrc .flake8 .pylintrc pylintrc .coveragerc .cabal .xcconfig", "dosini dotenv nginx", _INI,
           strings=_SENTENCES, defines="", keys=r"^\s*+([\w.-]++)\s*+[=:]", skips=r"^\w++\[[\w@]++\]=.*",
           comments_out_keys=True),
    _lexed("script", ".nu .sed .coffee .ac .m4 .gn .gni .bbappend .spec .rego .ninja meson.build meson.options "
           "meson_options.txt procfile caddyfile kconfig", "meson", _HASH, strings=_SENTENCES),
    _lexed("c-like", ".plist .zon .json5 .jsonnet .libsonnet .cue .bicep .prisma .metal .glsl .vert .frag .comp "
           ".hlsl .wgsl .y .l .rc .strings .dts .dtsi .idl .aidl .kdl .pkl .smithy .move .cairo .odin .gleam .res "
           ".re .v .sv .svh go.mod go.work", "gomod", Lexis(("//",), _BLOCK, quotes='"')),
    _lexed("assembly", ".asm .s .nasm", "asm", Lexis((";", "#", "//", "@ "), _BLOCK, quotes='"'), defines="",
           skips=r"^\s*+\#\s*+(?:include|define|undef|if|el|endif|pragma).* | ;\s*+\w++[ ]++[%$\w]++,.*",
           strings=_SENTENCES, has_inert_comments=False),
    _lexed("tex package", ".sty .cls .bst .dtx", "", Lexis(("%",), quotes=""), defines="", skips=r"\\[a-zA-Z@]++"),
    _lexed("fsharp", ".fs .fsi .fsx", "f#", _C, "dotnet:FSharpLexer"),
    _lexed("gdscript", ".gd", "", _HASH, "gdscript:GDScriptLexer", has_snake_case=True),
)
# fmt: on
# spellbayes:ignore inout
