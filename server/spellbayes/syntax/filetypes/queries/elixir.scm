(comment) @comment
(unary_operator operand: (call target: (identifier) @_name (arguments [(string) (sigil)] @comment))
  (#any-of? @_name "doc" "moduledoc" "typedoc" "shortdoc"))
(string [(quoted_content) (escape_sequence)] @string)
(sigil (sigil_name) @_sigil (quoted_content) @string (#any-of? @_sigil "s" "S"))

(call target: (identifier) @_keyword (arguments . (alias) @definition) (#any-of? @_keyword "defmodule" "defprotocol"))
(call target: (identifier) @_keyword
  (arguments . [
    (identifier) @definition
    (call target: (identifier) @definition)
    (binary_operator left: (call target: (identifier) @definition))])
  (#match? @_keyword "^def(p|macrop?|guardp?)?$"))
(call target: (identifier) @_keyword
  (arguments . [(call (arguments (identifier) @definition)) (binary_operator left: (call (arguments (identifier) @definition)))])
  (#match? @_keyword "^def(p|macrop?|guardp?)?$"))
(call target: (identifier) @_keyword
  (arguments [(list (atom) @definition) (list (keywords (pair key: (_) @definition))) (keywords (pair key: (_) @definition))])
  (#any-of? @_keyword "defstruct" "defexception"))
(unary_operator operator: "@" operand: (call target: (identifier) @definition (arguments))
  (#not-match? @definition "^(\\w*doc|impl|spec|typep?|opaque|(macro)?callback|behaviour|derive|dialyzer|vsn|\\w*tag)$"))
(binary_operator left: [(identifier) @definition (tuple (identifier) @definition)] operator: ["=" "<-"])
(stab_clause left: (arguments (identifier) @definition))

(keyword) @key
(atom) @symbol
(access_call key: (string) @key)
(call target: (identifier) @_keyword (#any-of? @_keyword "alias" "import" "require" "use" "defdelegate")) @skip
(do_block (unary_operator operand: (call target: (identifier) @_name)) .
  (call (arguments . [(call target: (_) @skip) (binary_operator left: (call target: (_) @skip))]))
  (#eq? @_name "impl"))
