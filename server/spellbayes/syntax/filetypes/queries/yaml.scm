(comment) @comment
(string_scalar) @string
[(single_quote_scalar) (double_quote_scalar) (block_scalar)] @quoted

(block_mapping_pair key: (_) @key)
(flow_pair key: (_) @key)
(block_mapping_pair key: (_) @_key value: (flow_node (plain_scalar)) @skip (#any-of? @_key "uses" "image"))
