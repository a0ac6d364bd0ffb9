"""A small window from which the files on the command line are dragged, as from a file manager."""

import sys

import gi

gi.require_versions({"Gtk": "4.0", "Gdk": "4.0"})
from gi.repository import Gdk, GLib, Gtk  # noqa: E402

uris = "".join(GLib.filename_to_uri(path) + "\r\n" for path in sys.argv[1:])
content = Gdk.ContentProvider.new_for_bytes("text/uri-list", GLib.Bytes(uris.encode()))
window = Gtk.Window(title="Drag source", decorated=False, default_width=120, default_height=120)
window.add_controller(Gtk.DragSource(content=content, actions=Gdk.DragAction.COPY))
window.present()
GLib.MainLoop().run()
