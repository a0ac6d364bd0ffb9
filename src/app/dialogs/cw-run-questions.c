#include "config.h"

#include "dialogs/cw-run-questions.h"

#include "run/cw-inputs.h"
#include "widgets/cw-ui.h"

#include <glib/gi18n.h>

#define INPUT_KEY "cw-input"
#define MODE_KEY "cw-mode"
#define BLOCK_KEY "cw-block"

static void
on_answered (AdwMessageDialog *dialog, const char *response, CwDebugger *debugger)
{
  /* An entry goes on using itself after Enter in it has closed the dialog. */
  g_idle_add_once (g_object_unref, g_object_ref (adw_message_dialog_get_extra_child (dialog)));
  for (GtkWidget *row = gtk_widget_get_first_child (adw_message_dialog_get_extra_child (dialog));
       row != NULL; row = gtk_widget_get_next_sibling (row)) {
    GtkWidget *entry = gtk_widget_get_last_child (row);
    g_autoptr (CwValue) text = cw_value_new_text (gtk_editable_get_text (GTK_EDITABLE (entry)));

    if (*cw_value_text (text) != '\0')
      cw_editor_give (
          cw_debugger_get_editor (debugger), g_object_get_data (G_OBJECT (entry), INPUT_KEY),
          GTK_IS_PASSWORD_ENTRY (entry) ? cw_value_dup_secret (text) : cw_value_ref (text));
  }
}

static void
on_ready (AdwMessageDialog *dialog, const char *response, CwDebugger *debugger)
{
  cw_debugger_run (debugger, GPOINTER_TO_INT (g_object_get_data (G_OBJECT (dialog), MODE_KEY)),
                   g_object_get_data (G_OBJECT (dialog), BLOCK_KEY));
}

/* Adds the inputs of @test that have no value, and none from the run_test block @call either. */
static void
find_unanswered (CwEditor *editor, CwCase *test, CwBlock *call, GPtrArray *unanswered)
{
  for (guint i = 0; test != NULL && i < test->slots[CW_SECTION_INPUTS]->len; i++) {
    CwSlot *input = test->slots[CW_SECTION_INPUTS]->pdata[i];
    g_autoptr (CwValue) given = cw_input_dup_given (input, cw_editor_get_given (editor));
    gboolean is_needed = input->type == CW_DATA_SECRET || (call == NULL && input->required);

    for (guint j = 0; j < unanswered->len; j++)
      is_needed &= !g_str_equal (((CwSlot *) unanswered->pdata[j])->name, input->name);
    if (is_needed && given == NULL && input->value == NULL &&
        (call == NULL || cw_block_get_field (call, input->name) == NULL))
      g_ptr_array_add (unanswered, input);
  }
}

static GtkWidget *
make_questions (CwEditor *editor)
{
  g_autoptr (GPtrArray) inputs = g_ptr_array_new ();
  CwCase *test = cw_editor_get_case (editor);
  GtkWidget *box;

  find_unanswered (editor, test, NULL, inputs);
  for (guint i = 0; i < test->blocks->len; i++) {
    CwBlock *block = test->blocks->pdata[i];

    if (!block->disabled)
      find_unanswered (editor, cw_editor_get_callee (editor, block->id), block, inputs);
  }
  box = inputs->len > 0 ? gtk_box_new (GTK_ORIENTATION_VERTICAL, 12) : NULL;
  for (guint i = 0; i < inputs->len; i++) {
    CwSlot *input = inputs->pdata[i];
    GtkWidget *entry =
        g_object_new (input->type == CW_DATA_SECRET ? GTK_TYPE_PASSWORD_ENTRY : GTK_TYPE_ENTRY,
                      "activates-default", TRUE, NULL);

    g_object_set_data_full (cw_ui_append_field (box, input->name, entry, NULL), INPUT_KEY,
                            g_strdup (input->name), g_free);
  }
  return box;
}

AdwMessageDialog *
cw_run_ask_values (CwDebugger *debugger, GtkWidget *parent)
{
  GtkWidget *questions =
      cw_debugger_is_running (debugger) ? NULL : make_questions (cw_debugger_get_editor (debugger));
  AdwMessageDialog *dialog;

  if (questions == NULL)
    return NULL;
  dialog = cw_ui_ask (parent, _ ("Values for This Run"),
                      _ ("They are kept until the test is closed, and never saved."), _ ("_Run"),
                      ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_extra_child (dialog, questions);
  g_signal_connect_object (dialog, "response::yes", G_CALLBACK (on_answered), debugger, 0);
  gtk_window_present (GTK_WINDOW (dialog));
  gtk_widget_child_focus (questions, GTK_DIR_TAB_FORWARD);
  return dialog;
}

void
cw_run_after_asking (CwDebugger *debugger, CwRunMode mode, const char *block_id, GtkWidget *parent)
{
  AdwMessageDialog *dialog = cw_run_ask_values (debugger, parent);

  if (dialog == NULL) {
    cw_debugger_run (debugger, mode, block_id);
    return;
  }
  g_object_set_data (G_OBJECT (dialog), MODE_KEY, GINT_TO_POINTER (mode));
  g_object_set_data_full (G_OBJECT (dialog), BLOCK_KEY, g_strdup (block_id), g_free);
  g_signal_connect_object (dialog, "response::yes", G_CALLBACK (on_ready), debugger, 0);
}

static void
on_consented (CwDebugger *debugger)
{
  cw_debugger_trust (debugger);
  cw_debugger_run (debugger, CW_RUN_MODE_ALL, NULL);
}

void
cw_run_ask_consent (CwDebugger *debugger, GtkWidget *parent)
{
  CwRunResult *result = cw_debugger_get_result (debugger);
  AdwMessageDialog *dialog;

  if (result == NULL || !g_error_matches (result->error, G_IO_ERROR, G_IO_ERROR_PERMISSION_DENIED))
    return;
  dialog = cw_ui_ask (parent, _ ("Trust This Test?"), result->error->message, _ ("_Trust and Run"),
                      ADW_RESPONSE_DESTRUCTIVE);
  g_signal_connect_object (dialog, "response::yes", G_CALLBACK (on_consented), debugger,
                           G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
}
