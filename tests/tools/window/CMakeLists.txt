matc_test(window_test LINK matc_window matc_headless matc_image)
add_dependencies(window_test matc)
matc_windowed_test(window_test)
