#include "config.h"

#include "editor/cw-field-view.h"

#include "editor/cw-chip.h"
#include "editor/cw-commands.h"
#include "editor/cw-completion.h"
#include "editor/cw-link-drag.h"
#include "model/cw-edit.h"
#include "widgets/cw-ui.h"

#include <glib/gi18n.h>

#define PICK_ICON "find-location-symbolic"

typedef enum {
  FORM_NONE,
  FORM_TEXT,
  FORM_CODE,
  FORM_CHOICE,
  FORM_LINK
} Form;

struct _CwFieldView {
  GtkWidget parent_instance;

  CwDebugger *debugger;
  CwEditor *editor;
  CwBlock *block;
  char *name;
  const CwFieldSpec *spec;
  gboolean roomy;

  Form form;
  GtkWidget *control;
  gboolean updating;
};

G_DEFINE_FINAL_TYPE (CwFieldView, cw_field_view, GTK_TYPE_WIDGET)

/* For the inputs of a called test, and for fields that the catalogue does not know. */
static const CwFieldSpec any_field = { .type = CW_DATA_ANY };

const char *
cw_field_view_get_title (CwFieldView *self)
{
  return self->spec->title != NULL ? _ (self->spec->title) : self->name;
}

static const char *const *
get_choices (CwFieldView *self)
{
  static const char *const booleans[] = { "true", "false", NULL };

  return self->spec->type == CW_DATA_BOOLEAN ? booleans : self->spec->choices;
}

static guint
find_choice (CwFieldView *self)
{
  CwValue *value = cw_block_get_value (self->block, self->name);
  g_autofree char *text =
      value != NULL ? cw_value_to_display (value) : g_strdup (self->spec->fallback);
  const char *const *choices = get_choices (self);

  for (guint i = 0; choices[i] != NULL; i++)
    if (g_strcmp0 (choices[i], text) == 0)
      return i;
  return GTK_INVALID_LIST_POSITION;
}

static Form
choose_form (CwFieldView *self)
{
  const CwField *field = cw_block_get_field (self->block, self->name);
  gboolean is_typing =
      self->form == FORM_TEXT && gtk_widget_get_focus_child (GTK_WIDGET (self)) != NULL;

  if (field != NULL && field->link.source != NULL)
    return FORM_LINK;
  if (get_choices (self) != NULL && !is_typing &&
      (field == NULL || find_choice (self) != GTK_INVALID_LIST_POSITION))
    return FORM_CHOICE;
  return (self->spec->flags & CW_FIELD_CODE) && self->roomy ? FORM_CODE : FORM_TEXT;
}

static CwValue *
parse (CwFieldView *self, const char *text)
{
  CwFieldFlags must_stay = CW_FIELD_MAY_BE_EMPTY | CW_FIELD_REQUIRED;

  if (*text == '\0' && (self->spec->flags & must_stay) == must_stay)
    return cw_value_new_text ("");
  return cw_edit_parse_value (self->spec->type, text);
}

static gboolean
means_current_value (CwFieldView *self, const char *text)
{
  g_autoptr (CwValue) typed = parse (self, text);
  CwValue *value = cw_block_get_value (self->block, self->name);

  return typed == NULL || value == NULL ? typed == value : cw_value_equal (typed, value);
}

static void
store (CwFieldView *self, const char *text)
{
  g_autoptr (CwBlock) block = cw_block_ref (self->block);

  if (!self->updating && !means_current_value (self, text))
    cw_command_set_field (self->editor, block->id, self->name, parse (self, text));
}

static gboolean
names_element (CwFieldView *self)
{
  return (self->spec->flags & CW_FIELD_LOCATOR) && self->spec->type == CW_DATA_STRING;
}

static void
pick_element (CwFieldView *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "editor.pick-field", "(ss)", self->block->id,
                              self->name);
}

static void
show_matches (CwFieldView *self, gboolean is_shown)
{
  if (names_element (self))
    gtk_widget_activate_action (GTK_WIDGET (self), "editor.show-matches", "(ss)",
                                is_shown ? self->block->id : "", self->name);
}

/* A block has little room, so there it is offered only while there is nothing else to show. */
static void
offer_picking (CwFieldView *self)
{
  GtkEntry *entry = GTK_ENTRY (self->control);
  gboolean is_empty = cw_block_get_value (self->block, self->name) == NULL;

  if (is_empty == (gtk_entry_get_icon_name (entry, GTK_ENTRY_ICON_SECONDARY) != NULL))
    return;
  gtk_entry_set_icon_from_icon_name (entry, GTK_ENTRY_ICON_SECONDARY, is_empty ? PICK_ICON : NULL);
  if (is_empty)
    gtk_entry_set_icon_tooltip_text (entry, GTK_ENTRY_ICON_SECONDARY, _ ("Pick in the Browser"));
}

static void
on_text_changed (CwFieldView *self, GtkEditable *entry)
{
  store (self, gtk_editable_get_text (entry));
  if (!self->updating)
    show_matches (self, TRUE);
}

/* Enter goes on to the next field, and from the last back to the block. */
static void
on_text_activated (CwFieldView *self, GtkEditable *entry)
{
  GtkWidget *next = gtk_widget_get_next_sibling (gtk_widget_get_parent (GTK_WIDGET (self)));
  CwFieldView *following = next != NULL && !self->roomy ? cw_field_view_find (next, "") : NULL;

  on_text_changed (self, entry);
  if (following != NULL)
    gtk_widget_grab_focus (GTK_WIDGET (following));
  else
    cw_editor_reveal (self->editor, self->block->id, NULL, TRUE);
}

static void
on_code_changed (CwFieldView *self, GtkTextBuffer *buffer)
{
  g_autofree char *text = cw_ui_dup_buffer_text (buffer);

  store (self, text);
}

static void
on_choice_changed (CwFieldView *self)
{
  guint index = gtk_drop_down_get_selected (GTK_DROP_DOWN (self->control));

  if (index < g_strv_length ((GStrv) get_choices (self)))
    store (self, get_choices (self)[index]);
}

static void
on_chip_clicked (CwFieldView *self)
{
  cw_editor_reveal_source (self->editor, &cw_block_get_field (self->block, self->name)->link);
}

static void
unlink_field (CwFieldView *self)
{
  g_autoptr (CwBlock) block = cw_block_ref (self->block);

  cw_command_link_field (self->editor, block->id, self->name, NULL);
}

static gboolean
on_delete_pressed (GtkWidget *chip, GVariant *args, gpointer self)
{
  unlink_field (self);
  return TRUE;
}

static void
choose_link (CwFieldView *self)
{
  cw_link_target_choose (GTK_WIDGET (self), self->block, GTK_WIDGET (self));
}

static GtkWidget *
make_text (CwFieldView *self)
{
  GtkWidget *entry =
      g_object_new (GTK_TYPE_ENTRY, "width-chars", 1, "max-width-chars", 1, "enable-undo", FALSE,
                    "placeholder-text", self->spec->fallback, NULL);
  g_autoptr (GMenu) menu = g_menu_new ();

  if (self->spec->flags == (CW_FIELD_ON_FACE | CW_FIELD_LOCATOR))
    gtk_entry_set_placeholder_text (GTK_ENTRY (entry), _ ("the whole page"));
  if (names_element (self)) {
    g_menu_append (menu, _ ("Pic_k in the Browser"), "field.pick");
    g_signal_connect_swapped (entry, "icon-release", G_CALLBACK (pick_element), self);
  }
  if (!(self->spec->flags & CW_FIELD_CODE)) {
    g_menu_append (menu, _ ("_Link to…"), "field.link");
    gtk_entry_set_extra_menu (GTK_ENTRY (entry), G_MENU_MODEL (menu));
    cw_completion_attach (GTK_ENTRY (entry), self->editor, self->block->id);
  }
  g_signal_connect_swapped (entry, "changed", G_CALLBACK (on_text_changed), self);
  g_signal_connect_swapped (entry, "activate", G_CALLBACK (on_text_activated), self);
  return entry;
}

static GtkWidget *
make_code (CwFieldView *self)
{
  GtkWidget *view = cw_ui_text_view ("monospace field");
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (GTK_TEXT_VIEW (view));

  gtk_text_buffer_set_enable_undo (buffer, FALSE);
  g_signal_connect_object (buffer, "changed", G_CALLBACK (on_code_changed), self,
                           G_CONNECT_SWAPPED);
  return view;
}

static GtkWidget *
make_choice (CwFieldView *self)
{
  GtkStringList *phrases = gtk_string_list_new (NULL);
  GtkWidget *drop_down;

  for (guint i = 0; get_choices (self)[i] != NULL; i++)
    gtk_string_list_append (phrases, cw_choice_get_phrase (get_choices (self)[i]));
  /* A drop-down always has a selection, so one that has no default needs a row for "not yet". */
  if (self->spec->fallback == NULL)
    gtk_string_list_append (phrases, _ ("Choose…"));
  drop_down = gtk_drop_down_new (G_LIST_MODEL (phrases), NULL);
  g_signal_connect_swapped (drop_down, "notify::selected", G_CALLBACK (on_choice_changed), self);
  return drop_down;
}

static GtkWidget *
make_link (CwFieldView *self)
{
  GtkWidget *chip = GTK_WIDGET (cw_chip_new ());

  gtk_widget_set_halign (chip, GTK_ALIGN_START);
  gtk_widget_set_cursor_from_name (chip, "pointer");
  cw_ui_add_shortcut (chip, "Delete|BackSpace", on_delete_pressed, self);
  g_signal_connect_swapped (chip, "clicked", G_CALLBACK (on_chip_clicked), self);
  return chip;
}

static void
add_button (CwFieldView *self, const char *icon, const char *format, void (*func) (CwFieldView *))
{
  g_autofree char *tooltip = g_strdup_printf (format, cw_field_view_get_title (self));
  GtkWidget *button = cw_ui_append (self, cw_ui_icon_button (icon, tooltip, "flat"));

  gtk_widget_set_focus_on_click (button, FALSE);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (func), self);
}

static void
change_form (CwFieldView *self, Form form)
{
  static GtkWidget *(*const makers[]) (CwFieldView *) = { [FORM_TEXT] = make_text,
                                                          [FORM_CODE] = make_code,
                                                          [FORM_CHOICE] = make_choice,
                                                          [FORM_LINK] = make_link };
  gboolean had_focus = gtk_widget_get_focus_child (GTK_WIDGET (self)) != NULL;
  GtkWidget *old = gtk_widget_get_first_child (GTK_WIDGET (self));

  self->form = form;
  self->control = makers[form](self);
  gtk_widget_set_hexpand (self->control, TRUE);
  gtk_widget_insert_after (self->control, GTK_WIDGET (self), NULL);
  if (form != FORM_LINK)
    cw_ui_set_name (self->control, cw_field_view_get_title (self));
  if (had_focus)
    gtk_widget_grab_focus (GTK_WIDGET (self));
  for (; old != NULL; old = gtk_widget_get_next_sibling (self->control))
    gtk_widget_unparent (old);

  if (form == FORM_TEXT && self->roomy && names_element (self))
    add_button (self, PICK_ICON, _ ("Pick %s in the Browser"), pick_element);
  if (form == FORM_LINK)
    add_button (self, "edit-clear-symbolic", _ ("Unlink %s"), unlink_field);
  else if (self->roomy && form != FORM_CODE)
    add_button (self, "cw-link-symbolic", _ ("Link %s"), choose_link);
}

/* What is being typed stays as it is, as long as it means the value: “1.” is on its way to 1.5. */
static void
show_text (CwFieldView *self)
{
  GtkTextBuffer *buffer =
      self->form == FORM_CODE ? gtk_text_view_get_buffer (GTK_TEXT_VIEW (self->control)) : NULL;
  g_autofree char *shown = buffer != NULL
                               ? cw_ui_dup_buffer_text (buffer)
                               : g_strdup (gtk_editable_get_text (GTK_EDITABLE (self->control)));
  g_autofree char *text =
      cw_edit_format_value (self->spec->type, cw_block_get_value (self->block, self->name));

  if (g_str_equal (shown, text) || means_current_value (self, shown))
    return;
  if (buffer != NULL)
    gtk_text_buffer_set_text (buffer, text, -1);
  else
    gtk_editable_set_text (GTK_EDITABLE (self->control), text);
}

void
cw_field_view_update (CwFieldView *self, CwBlock *block)
{
  const CwProblem *problem = cw_editor_find_problem (self->editor, block->id, self->name);
  const CwField *field = cw_block_get_field (block, self->name);
  const char *tooltip = problem != NULL ? problem->message : NULL;

  cw_block_ref (block);
  g_clear_pointer (&self->block, cw_block_unref);
  self->block = block;

  self->updating = TRUE;
  if (choose_form (self) != self->form)
    change_form (self, choose_form (self));
  if (self->form == FORM_LINK)
    cw_chip_show_link (CW_CHIP (self->control), cw_editor_get_case (self->editor), &field->link,
                       cw_debugger_get_link_value (self->debugger, &field->link));
  else if (self->form == FORM_CHOICE)
    gtk_drop_down_set_selected (
        GTK_DROP_DOWN (self->control),
        MIN (find_choice (self), g_strv_length ((GStrv) get_choices (self))));
  else
    show_text (self);
  if (self->form == FORM_TEXT && !self->roomy && names_element (self))
    offer_picking (self);
  self->updating = FALSE;

  cw_ui_set_class (self, "problem", problem != NULL);
  if (g_strcmp0 (gtk_widget_get_tooltip_text (GTK_WIDGET (self)), tooltip) != 0)
    gtk_widget_set_tooltip_text (GTK_WIDGET (self), tooltip);
}

static gboolean
check_link (const CwLink *link, gpointer data, GError **error)
{
  CwFieldView *self = data;

  return cw_link_check_field (link, cw_editor_get_case (self->editor),
                              cw_editor_get_flow (self->editor), self->block, self->name, error);
}

static void
accept_link (const CwLink *link, gpointer data)
{
  CwFieldView *self = data;
  g_autoptr (CwBlock) block = cw_block_ref (self->block);

  cw_command_link_field (self->editor, block->id, self->name, link);
}

static void
on_focus_entered (CwFieldView *self)
{
  cw_document_seal (cw_editor_get_document (self->editor));
  if (!self->updating)
    cw_selection_select (cw_editor_get_selection (self->editor), self->block->id);
  show_matches (self, TRUE);
}

static void
on_focus_left (CwFieldView *self)
{
  show_matches (self, FALSE);
}

CwFieldView *
cw_field_view_new (CwDebugger *debugger, CwBlock *block, const char *name, gboolean roomy)
{
  static const CwLinkTarget target = { check_link, accept_link };
  CwFieldView *self = g_object_new (CW_TYPE_FIELD_VIEW, "hexpand", TRUE, NULL);
  const CwFieldSpec *spec = cw_block_spec_find_field (cw_block_get_spec (block), name);
  GtkEventController *focus = gtk_event_controller_focus_new ();

  self->debugger = g_object_ref (debugger);
  self->editor = cw_debugger_get_editor (debugger);
  self->name = g_strdup (name);
  self->spec = spec != NULL ? spec : &any_field;
  self->roomy = roomy;
  cw_field_view_update (self, block);
  cw_link_target_attach (GTK_WIDGET (self), self->editor, &target);
  g_signal_connect_swapped (focus, "enter", G_CALLBACK (on_focus_entered), self);
  g_signal_connect_swapped (focus, "leave", G_CALLBACK (on_focus_left), self);
  gtk_widget_add_controller (GTK_WIDGET (self), focus);
  return self;
}

CwFieldView *
cw_field_view_find (GtkWidget *widget, const char *name)
{
  CwFieldView *found = NULL;

  if (CW_IS_FIELD_VIEW (widget))
    return *name == '\0' || g_str_equal (CW_FIELD_VIEW (widget)->name, name)
               ? CW_FIELD_VIEW (widget)
               : NULL;
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL && found == NULL;
       child = gtk_widget_get_next_sibling (child))
    found = cw_field_view_find (child, name);
  return found;
}

static gboolean
cw_field_view_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (CW_FIELD_VIEW (widget)->control);
}

static void
activate_link (GtkWidget *widget, const char *action, GVariant *parameter)
{
  choose_link (CW_FIELD_VIEW (widget));
}

static void
activate_pick (GtkWidget *widget, const char *action, GVariant *parameter)
{
  pick_element (CW_FIELD_VIEW (widget));
}

static void
cw_field_view_dispose (GObject *object)
{
  CW_FIELD_VIEW (object)->updating = TRUE;
  cw_ui_remove_children (object);
  G_OBJECT_CLASS (cw_field_view_parent_class)->dispose (object);
}

static void
cw_field_view_finalize (GObject *object)
{
  CwFieldView *self = CW_FIELD_VIEW (object);

  g_object_unref (self->debugger);
  cw_block_unref (self->block);
  g_free (self->name);
  G_OBJECT_CLASS (cw_field_view_parent_class)->finalize (object);
}

static void
cw_field_view_class_init (CwFieldViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cw_field_view_dispose;
  G_OBJECT_CLASS (klass)->finalize = cw_field_view_finalize;
  widget_class->grab_focus = cw_field_view_grab_focus;
  gtk_widget_class_set_css_name (widget_class, "field");
  gtk_widget_class_set_layout_manager_type (widget_class, GTK_TYPE_BOX_LAYOUT);
  gtk_widget_class_install_action (widget_class, "field.link", NULL, activate_link);
  gtk_widget_class_install_action (widget_class, "field.pick", NULL, activate_pick);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_l, GDK_CONTROL_MASK, "field.link",
                                       NULL);
}

static void
cw_field_view_init (CwFieldView *self)
{
}
