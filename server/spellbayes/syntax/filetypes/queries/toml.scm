(comment) @comment
(string) @quoted

[(bare_key) (quoted_key)] @key
(table [(bare_key) (dotted_key)] @_table (pair . (_) @skip) (#match? @_table "dependencies$|packages$"))
