[(line_comment) (block_comment)] @comment
(source_file (string_literal) @comment)
(module_definition (string_literal) @comment)
(string_literal [(content) (escape_sequence)] @string)

(module_definition name: (_) @definition)
(signature [
  (call_expression . (identifier) @definition)
  (_ . (call_expression . (identifier) @definition))])
(signature [
  (call_expression (argument_list [(identifier) @definition (_ . (identifier) @definition)]))
  (_ . (call_expression (argument_list [(identifier) @definition (_ . (identifier) @definition)])))])
(assignment . [
  (identifier) @definition
  (open_tuple (identifier) @definition)
  (typed_expression . (identifier) @definition)
  (call_expression . (identifier) @definition)])
(for_binding . (identifier) @definition)
(arrow_function_expression . (identifier) @definition)
(type_head [(identifier) @definition (_ . (identifier) @definition) (_ . (_ . (identifier) @definition))])
(struct_definition [(identifier) @definition (typed_expression . (identifier) @definition)])

(quote_expression (identifier) @symbol)
[(using_statement) (import_statement)] @skip
