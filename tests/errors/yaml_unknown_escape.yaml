doc: "C:\path"
