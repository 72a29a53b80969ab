imports: [../import_cycle.yaml]
