demo_dep = declare_dependency()
