(comment) @comment
(string_scalar) @string
[(single_quote_scalar) (double_quote_scalar) (block_scalar)] @quoted

(block_mapping_pair key: (_) @skip)
(flow_pair key: (_) @skip)
