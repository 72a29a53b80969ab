doc: @brief A scene
