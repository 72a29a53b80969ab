doc: a[31mb
