matc_test(faults_test GL LINK matc_gl_support matc_models)
