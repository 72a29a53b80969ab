doc: "A scene
types: {}
