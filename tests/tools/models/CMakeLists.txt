matc_test(models_test LINK matc_models)
