(comment) @comment
[(string_content) (heredoc_body)] @string
[(raw_string) (ansi_c_string)] @quoted
(command name: (_) @_command argument: (word) @string (#eq? @_command "echo") (#match? @string "^[A-Za-z]+[.,!:]*$"))

(function_definition name: (_) @definition)
(variable_assignment name: (variable_name) @definition)
(declaration_command (variable_name) @definition)
(for_statement variable: (_) @definition)

(heredoc_body [(expansion) (simple_expansion) (command_substitution)] @skip)
; A variable that is set for one command is that command's.
(command (variable_assignment name: (_) @skip))
(command name: (_) @_command argument: (_) @skip (#any-of? @_command "source" "." "sed" "awk" "grep" "jq" "tr"))
