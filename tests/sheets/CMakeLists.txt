matc_test(sheets_test LINK matc_render)
