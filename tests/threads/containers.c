/* GLib's containers are read and changed inside GLib, where ThreadSanitizer sees nothing. These
 * functions stand in front of GLib's own, and report each call as a read or a write of the
 * container's head. None of them has more than three arguments, each a pointer or an integer. */

#include <dlfcn.h>

void __tsan_read_range (void *address, unsigned long size);
void __tsan_write_range (void *address, unsigned long size);

/* As far as `len` reaches in a GArray or a GString. */
#define HEAD_SIZE 12

#define REPORT(access, name)                                                                       \
  void *name (void *container, void *a, void *b)                                                   \
  {                                                                                                \
    static void *cached;                                                                           \
    void *(*real) (void *, void *, void *) = __atomic_load_n (&cached, __ATOMIC_RELAXED);          \
                                                                                                   \
    if (real == 0) {                                                                               \
      real = dlsym (RTLD_NEXT, #name);                                                             \
      __atomic_store_n (&cached, real, __ATOMIC_RELAXED);                                          \
    }                                                                                              \
    __tsan_##access##_range (container, HEAD_SIZE);                                                \
    return real (container, a, b);                                                                 \
  }

REPORT (read, g_hash_table_contains)
REPORT (read, g_hash_table_lookup)
REPORT (read, g_hash_table_size)
REPORT (write, g_hash_table_add)
REPORT (write, g_hash_table_insert)
REPORT (write, g_hash_table_remove)
REPORT (write, g_hash_table_remove_all)
REPORT (write, g_hash_table_replace)

REPORT (write, g_ptr_array_add)
REPORT (write, g_ptr_array_insert)
REPORT (write, g_ptr_array_remove)
REPORT (write, g_ptr_array_remove_index)
REPORT (write, g_ptr_array_set_size)
REPORT (write, g_ptr_array_steal_index)
REPORT (write, g_ptr_array_steal_index_fast)

REPORT (write, g_array_append_vals)
REPORT (write, g_array_remove_index)
REPORT (write, g_array_set_size)

REPORT (read, g_queue_is_empty)
REPORT (write, g_queue_pop_head)
REPORT (write, g_queue_push_head)
REPORT (write, g_queue_push_tail)
REPORT (write, g_queue_remove)

REPORT (write, g_string_append)
REPORT (write, g_string_append_len)
REPORT (write, g_string_truncate)
