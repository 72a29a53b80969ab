imports: [parts/pictures]
