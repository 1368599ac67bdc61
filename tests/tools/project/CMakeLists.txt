matc_test(project_test LINK matc_project)
