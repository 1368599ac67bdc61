matc_test(lsp_tests LINK matc_lsp)
add_dependencies(lsp_tests matc)
