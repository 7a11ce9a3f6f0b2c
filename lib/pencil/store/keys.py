"""The keys of the store's own documents and settings. No game's begins with a full stop."""

SETTINGS, BLOBS, CRASH = ".settings", ".blobs", ".crash"  # documents
HISTORY, ASIDE, CLOSED = ".history", ".aside", ".closed "
RENAMING, RENAMED = ".renaming", ".renamed"  # see `pencil.store.renaming`
CLEARING = ".clearing"  # see `pencil.store.clearing`
LAYOUT = ".layout"  # without it, the settings are an earlier release's
