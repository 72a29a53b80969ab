imports: [tracks.yaml]

types:
  Playlist: list<Track>
