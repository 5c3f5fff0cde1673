;; The guest's only way out, and the few engine functions that JavaScript cannot reach by itself.
;;
;; This module shares QuickJS's memory and table. It imports nothing from the host: the guest writes
;; JSON records to an outbox, and parks by spending the rest of its fuel slice, which suspends its fiber.
;; sandbox.py fills in each {{NAME}}.
;;
;; A JSValue is an i64 with its tag in the high half: 0 integer, 1 boolean, 3 undefined, 6 exception,
;; -1 object, -3 module.
(module
  (import "qjs" "memory" (memory 1))
  (import "qjs" "__indirect_function_table" (table 1 funcref))
  (import "qjs" "__stack_pointer" (global $stack (mut i32)))
  (import "qjs" "_initialize" (func $initialize))
  (import "qjs" "qjs_init" (func $init (result i32)))
  (import "qjs" "qjs_get_context_ptr" (func $get_context (result i32)))
  (import "qjs" "qjs_get_runtime_ptr" (func $get_runtime (result i32)))
  (import "qjs" "qjs_set_max_stack_size" (func $set_stack_size (param i32)))
  (import "qjs" "qjs_set_gc_threshold" (func $set_gc_threshold (param i32)))
  (import "qjs" "malloc" (func $malloc (param i32) (result i32)))
  (import "qjs" "free" (func $free (param i32)))
  (import "qjs" "strlen" (func $strlen (param i32) (result i32)))
  (import "qjs" "js_strdup" (func $strdup (param i32 i32) (result i32)))
  (import "qjs" "JS_UpdateStackTop" (func $UpdateStackTop (param i32)))
  (import "qjs" "JS_RunGC" (func $RunGC (param i32)))
  (import "qjs" "JS_Eval" (func $Eval (param i32 i32 i32 i32 i32) (result i64)))
  (import "qjs" "JS_EvalFunction" (func $EvalFunction (param i32 i64) (result i64)))
  (import "qjs" "JS_WriteObject" (func $WriteObject (param i32 i32 i64 i32) (result i32)))
  (import "qjs" "JS_ReadObject" (func $ReadObject (param i32 i32 i32 i32) (result i64)))
  (import "qjs" "JS_Call" (func $Call (param i32 i64 i64 i32 i32) (result i64)))
  (import "qjs" "JS_DupValue" (func $Dup (param i32 i64) (result i64)))
  (import "qjs" "JS_FreeValue" (func $Free (param i32 i64)))
  (import "qjs" "JS_NewArray" (func $NewArray (param i32) (result i64)))
  (import "qjs" "JS_NewStringLen" (func $NewString (param i32 i32 i32) (result i64)))
  (import "qjs" "JS_NewArrayBufferCopy" (func $NewArrayBuffer (param i32 i32 i32) (result i64)))
  (import "qjs" "JS_NewCFunction2" (func $NewCFunction (param i32 i32 i32 i32 i32 i32) (result i64)))
  (import "qjs" "JS_NewClassID" (func $NewClassID (param i32 i32) (result i32)))
  (import "qjs" "JS_NewClass" (func $NewClass (param i32 i32 i32) (result i32)))
  (import "qjs" "JS_NewObjectClass" (func $NewObjectClass (param i32 i32) (result i64)))
  (import "qjs" "JS_SetPropertyUint32" (func $SetIndex (param i32 i64 i32 i64) (result i32)))
  (import "qjs" "JS_ToCStringLen2" (func $ToCString (param i32 i32 i64 i32) (result i32)))
  (import "qjs" "JS_FreeCString" (func $FreeCString (param i32 i32)))
  (import "qjs" "JS_JSONStringify" (func $Stringify (param i32 i64 i64 i64) (result i64)))
  (import "qjs" "JS_ParseJSON" (func $Parse (param i32 i32 i32 i32) (result i64)))
  (import "qjs" "JS_ExecutePendingJob" (func $ExecutePendingJob (param i32 i32) (result i32)))
  (import "qjs" "JS_PromiseState" (func $PromiseState (param i32 i64) (result i32)))
  (import "qjs" "JS_PromiseResult" (func $PromiseResult (param i32 i64) (result i64)))
  (import "qjs" "JS_GetClassID" (func $GetClassID (param i64) (result i32)))
  (import "qjs" "JS_GetProxyTarget" (func $GetProxyTarget (param i32 i64) (result i64)))
  (import "qjs" "JS_GetProxyHandler" (func $GetProxyHandler (param i32 i64) (result i64)))
  (import "qjs" "JS_GetArrayBuffer" (func $GetArrayBuffer (param i32 i32 i64) (result i32)))
  (import "qjs" "JS_DetachArrayBuffer" (func $Detach (param i32 i64)))
  (import "qjs" "JS_GetImportMeta" (func $GetImportMeta (param i32 i32) (result i64)))
  (import "qjs" "JS_GetModuleNamespace" (func $GetNamespace (param i32 i32) (result i64)))
  (import "qjs" "JS_SetModuleLoaderFunc" (func $SetModuleLoader (param i32 i32 i32 i32)))
  (import "qjs" "JS_SetHostPromiseRejectionTracker" (func $SetRejectionTracker (param i32 i32 i32)))
  (import "qjs" "JS_SetInterruptHandler" (func $SetInterruptHandler (param i32 i32 i32)))

  (global $undefined i64 (i64.const 0x300000000))
  (global $exception i64 (i64.const 0x600000000))

  ;; Five callbacks for the engine, then the natives in the order that core/natives.js lists them.
  (elem $functions func $on_interrupt $on_rejection $on_normalize $on_load $on_stack
    $send $wait $run_job $jobs_queued $evaluate $compile_module $evaluate_module $import_meta $namespace
    $promise_state $promise_result $class_id $proxy_target $proxy_handler $detach $address $encode $decode
    $roomy_hook $run_bytecode)
  (global $function_count i32 (i32.const 25))

  ;; Starting

  (func (export "attach") (param $pages i32)
    (drop (memory.grow (i32.sub (local.get $pages) (memory.size))))
    (drop (table.grow (ref.null func) (global.get $function_count)))
    (table.init $functions (i32.const {{TABLE}}) (i32.const 0) (global.get $function_count)))

  ;; Evaluate the bundle in the inbox. It is a function from the natives to the hook, through which
  ;; the engine calls JavaScript. Afterwards the heap is in use up to HEAP_END, with room above it.
  (func (export "boot") (param $room i32)
    (local $context i32) (local $runtime i32) (local $natives i64) (local $i i32) (local $top i32)
    (call $initialize)
    (drop (call $init))
    (local.set $context (call $get_context))
    (local.set $runtime (call $get_runtime))
    (i32.store (i32.const {{LAST_JOB}}) (call $job_list))
    (global.set $stack (i32.const {{STACK_TOP}}))
    (call $UpdateStackTop (local.get $runtime))
    (call $set_stack_size (i32.const {{STACK_SIZE}}))
    (call $SetInterruptHandler (local.get $runtime) (i32.const {{TABLE}}) (i32.const 0))
    (call $SetRejectionTracker (local.get $runtime) (i32.add (i32.const {{TABLE}}) (i32.const 1)) (i32.const 0))
    (call $SetModuleLoader (local.get $runtime)
      (i32.add (i32.const {{TABLE}}) (i32.const 2)) (i32.add (i32.const {{TABLE}}) (i32.const 3)) (i32.const 0))
    (local.set $natives (call $NewArray (local.get $context)))
    (local.set $i (i32.const 5))
    (loop $next
      (drop (call $SetIndex (local.get $context) (local.get $natives) (i32.sub (local.get $i) (i32.const 5))
        (call $NewCFunction (local.get $context) (i32.add (i32.const {{TABLE}}) (local.get $i))
          (i32.const {{BUNDLE_NAME}}) (i32.const 3) (i32.const 0) (i32.const 0))))
      (br_if $next (i32.lt_u (local.tee $i (i32.add (local.get $i) (i32.const 1))) (global.get $function_count))))
    (i64.store (i32.const {{ARGUMENTS}}) (local.get $natives))
    (i64.store (i32.const {{HOOK}})
      (call $Call (local.get $context)
        (call $Eval (local.get $context) (i32.const {{INBOX}}) (i32.load (i32.const {{INBOX_SIZE}}))
          (i32.const {{BUNDLE_NAME}}) (i32.const 0))
        (global.get $undefined) (i32.const 1) (i32.const {{ARGUMENTS}})))
    (call $RunGC (local.get $runtime))
    (call $set_gc_threshold (local.get $room))
    (local.set $top (call $malloc (local.get $room)))
    (i32.store (i32.const {{HEAP_END}}) (local.get $top))
    (call $free (local.get $top)))

  ;; Compile the script in the inbox. The result is where its bytecode is, or 0; the size is left at RESULT.
  (func (export "compile") (param i32) (result i32)
    (local $script i64)
    ;; 32 is JS_EVAL_FLAG_COMPILE_ONLY, and 17 is JS_WRITE_OBJ_BYTECODE | JS_WRITE_OBJ_STRIP_SOURCE.
    (local.set $script (call $Eval (call $get_context) (i32.const {{INBOX}}) (i32.load (i32.const {{INBOX_SIZE}}))
      (i32.const {{BUNDLE_NAME}}) (i32.const 32)))
    (if (i64.eq (local.get $script) (global.get $exception)) (then (return (i32.const 0))))
    (call $WriteObject (call $get_context) (i32.const {{RESULT}}) (local.get $script) (i32.const 17)))

  ;; Serve commands until the fiber is dropped.
  (func (export "serve") (param i32)
    (global.set $stack (i32.const {{STACK_TOP}}))
    (drop (call $hook (call $get_context) (i32.const 0) (global.get $undefined) (global.get $undefined))))

  ;; The mailbox

  (func $park (param $why i32)
    (i32.store (i32.const {{PARKED}}) (local.get $why))
    ;; Copying memory onto itself takes no time, and costs one unit of fuel a byte.
    (memory.copy (i32.const 0) (i32.const 0) (i32.const {{SLICE}}))
    (loop $until_released (br_if $until_released (i32.load (i32.const {{PARKED}}))))
    (i32.store (i32.const {{WRITTEN}}) (i32.const 0)))

  (func $put (param $byte i32)
    (i32.store8 offset={{OUTBOX}} (i32.load (i32.const {{WRITTEN}})) (local.get $byte))
    (i32.store (i32.const {{WRITTEN}}) (i32.add (i32.load (i32.const {{WRITTEN}})) (i32.const 1))))

  ;; The host may look between any two instructions, so it reads only as far as whole records go.
  (func $commit
    (call $put (i32.const 44))
    (i32.store (i32.const {{COMMITTED}}) (i32.load (i32.const {{WRITTEN}})))
    (if (i32.gt_u (i32.load (i32.const {{WRITTEN}})) (i32.const {{FLUSH_AT}}))
      (then (call $park (i32.const {{FLUSHING}})))))

  ;; Objects are written as null: serialising one would run the program's code.
  (func $put_value (param $context i32) (param $value i64)
    (local $json i64) (local $text i32) (local $size i32) (local $end i32)
    (local.set $json
      (if (result i64) (i32.or (i32.eq (call $tag (local.get $value)) (i32.const -1))
                               (i64.eq (local.get $value) (global.get $undefined)))
        (then (i64.const 0x200000000))
        (else (call $Stringify (local.get $context) (local.get $value) (global.get $undefined) (global.get $undefined)))))
    (if (i32.or (i64.eq (local.get $json) (global.get $exception)) (i64.eq (local.get $json) (global.get $undefined)))
      (then (call $park (i32.const {{OVERFLOWING}}))))
    (local.set $text (call $ToCString (local.get $context) (i32.const {{RESULT}}) (local.get $json) (i32.const 0)))
    (local.set $size (i32.load (i32.const {{RESULT}})))
    (local.set $end (i32.add (i32.load (i32.const {{WRITTEN}})) (local.get $size)))
    (if (i32.or (i32.eqz (local.get $text)) (i32.gt_u (local.get $end) (i32.const {{OUTBOX_ROOM}})))
      (then (call $park (i32.const {{OVERFLOWING}}))))
    (memory.copy (i32.add (i32.const {{OUTBOX}}) (i32.load (i32.const {{WRITTEN}}))) (local.get $text) (local.get $size))
    (i32.store (i32.const {{WRITTEN}}) (local.get $end))
    (call $FreeCString (local.get $context) (local.get $text))
    (call $Free (local.get $context) (local.get $json)))

  (func $send (param $context i32) (param i64) (param $count i32) (param $arguments i32) (result i64)
    (call $notice_jobs)
    (call $put (i32.const 91))
    (loop $next
      (call $put_value (local.get $context) (i64.load (local.get $arguments)))
      (local.set $arguments (i32.add (local.get $arguments) (i32.const 8)))
      (if (i32.gt_s (local.tee $count (i32.sub (local.get $count) (i32.const 1))) (i32.const 0))
        (then (call $put (i32.const 44)) (br $next))))
    (call $put (i32.const 93))
    (call $commit)
    (global.get $undefined))

  (func $wait (param $context i32) (param i64 i32 i32) (result i64)
    (call $park (i32.const {{WAITING}}))
    (call $Parse (local.get $context) (i32.const {{INBOX}}) (i32.load (i32.const {{INBOX_SIZE}})) (i32.const {{BUNDLE_NAME}})))

  ;; Promise jobs. The engine keeps them in a circular list of {previous, next}, and has no hook for it.
  ;; The record 0 says that one was queued, and the record 1 that the oldest begins.

  (func $job_list (result i32) (i32.add (call $get_runtime) (i32.const {{JOB_LIST}})))

  (func $notice_jobs
    (local $job i32)
    (loop $next
      (local.set $job (i32.load offset=4 (i32.load (i32.const {{LAST_JOB}}))))
      (if (i32.ne (local.get $job) (call $job_list))
        (then
          (i32.store (i32.const {{LAST_JOB}}) (local.get $job))
          (i32.store (i32.const {{JOB_COUNT}}) (i32.add (i32.load (i32.const {{JOB_COUNT}})) (i32.const 1)))
          (call $put (i32.const 48))
          (call $commit)
          (br $next)))))

  (func $jobs_queued (param i32 i64 i32 i32) (result i64)
    (call $notice_jobs)
    (i64.load32_u (i32.const {{JOB_COUNT}})))

  (func $run_job (param i32 i64 i32 i32) (result i64)
    (local $oldest i32)
    (call $notice_jobs)
    (local.set $oldest (i32.load offset=4 (call $job_list)))
    (if (i32.eq (local.get $oldest) (call $job_list)) (then (return (i64.const 0))))
    (if (i32.eq (local.get $oldest) (i32.load (i32.const {{LAST_JOB}})))
      (then (i32.store (i32.const {{LAST_JOB}}) (call $job_list))))
    (call $put (i32.const 49))
    (call $commit)
    (select (global.get $exception) (i64.const 1)
      (i32.lt_s (call $ExecutePendingJob (call $get_runtime) (i32.const {{RESULT}})) (i32.const 0))))

  ;; Calls from the engine. The hook's first argument says which; see guest/main.js.

  (func $hook (param $context i32) (param $which i32) (param $a i64) (param $b i64) (result i64)
    (local $result i64)
    (global.set $stack (i32.sub (global.get $stack) (i32.const 32)))
    (i64.store (global.get $stack) (i64.extend_i32_u (local.get $which)))
    (i64.store offset=8 (global.get $stack) (local.get $a))
    (i64.store offset=16 (global.get $stack) (local.get $b))
    (local.set $result (call $Call (local.get $context) (i64.load (i32.const {{HOOK}})) (global.get $undefined)
      (i32.const 3) (global.get $stack)))
    (global.set $stack (i32.add (global.get $stack) (i32.const 32)))
    (local.get $result))

  (func $on_interrupt (param i32 i32) (result i32)
    (i32.load (i32.const {{INTERRUPT}}))
    (i32.store (i32.const {{INTERRUPT}}) (i32.const 0)))

  (func $on_rejection (param $context i32) (param $promise i64) (param $reason i64) (param $handled i32) (param i32)
    (drop (call $hook (local.get $context) (select (i32.const 2) (i32.const 1) (local.get $handled))
      (local.get $promise) (local.get $reason))))

  (func $on_normalize (param $context i32) (param $parent i32) (param $specifier i32) (param i32) (result i32)
    (local $name i64)
    (local.set $name (call $hook (local.get $context) (i32.const 3)
      (call $string (local.get $context) (local.get $specifier)) (call $string (local.get $context) (local.get $parent))))
    (if (i64.eq (local.get $name) (global.get $exception)) (then (return (i32.const 0))))
    (call $strdup (local.get $context) (call $ToCString (local.get $context) (i32.const 0) (local.get $name) (i32.const 0))))

  (func $on_load (param $context i32) (param $name i32) (param i32) (result i32)
    (i32.wrap_i64 (call $hook (local.get $context) (i32.const 4)
      (call $string (local.get $context) (local.get $name)) (global.get $undefined))))

  ;; A stack overflow needs its trace too, but by then the engine refuses to call any function. It does call an
  ;; object whose class is callable, and this one lends the hook some of the slack below the stack.

  (func $roomy_hook (param $context i32) (param i64 i32 i32) (result i64)
    (local $class i32) (local $definition i32)
    (i32.store (i32.const {{RESULT}}) (i32.const 0))
    (local.set $class (call $NewClassID (call $get_runtime) (i32.const {{RESULT}})))
    ;; A JSClassDef is {name, finalizer, gc_mark, call, exotic}.
    (local.set $definition (call $malloc (i32.const 20)))
    (memory.fill (local.get $definition) (i32.const 0) (i32.const 20))
    (i32.store (local.get $definition) (i32.const {{BUNDLE_NAME}}))
    (i32.store offset=12 (local.get $definition) (i32.add (i32.const {{TABLE}}) (i32.const 4)))
    (drop (call $NewClass (call $get_runtime) (local.get $class) (local.get $definition)))
    (call $NewObjectClass (local.get $context) (local.get $class)))

  (func $on_stack (param $context i32) (param i64 i64 i32) (param $arguments i32) (param i32) (result i64)
    (call $set_stack_size (i32.add (i32.const {{STACK_SIZE}}) (i32.const 0x10000)))
    (call $hook (local.get $context) (i32.const 5) (i64.load (local.get $arguments)) (i64.load offset=8 (local.get $arguments)))
    (call $set_stack_size (i32.const {{STACK_SIZE}})))

  ;; Scripts and modules. JavaScript holds a module as its address.

  (func $eval (param $context i32) (param $arguments i32) (param $flags i32) (result i64)
    (local $source i32) (local $name i32) (local $result i64)
    (local.set $name (call $ToCString (local.get $context) (i32.const 0) (i64.load offset=8 (local.get $arguments)) (i32.const 0)))
    (local.set $source (call $ToCString (local.get $context) (i32.const {{RESULT}}) (i64.load (local.get $arguments)) (i32.const 0)))
    (if (i32.or (i32.eqz (local.get $source)) (i32.eqz (local.get $name))) (then (return (global.get $exception))))
    (local.set $result
      (call $Eval (local.get $context) (local.get $source) (i32.load (i32.const {{RESULT}})) (local.get $name) (local.get $flags)))
    (call $FreeCString (local.get $context) (local.get $source))
    (call $FreeCString (local.get $context) (local.get $name))
    (local.get $result))

  (func $evaluate (param $context i32) (param i64 i32) (param $arguments i32) (result i64)
    (call $eval (local.get $context) (local.get $arguments) (i32.const 0)))

  (func $run_bytecode (param $context i32) (param i64 i32) (param $arguments i32) (result i64)
    (local $script i64)
    (local.set $script (call $ReadObject (local.get $context)
      (call $GetArrayBuffer (local.get $context) (i32.const {{RESULT}}) (i64.load (local.get $arguments)))
      (i32.load (i32.const {{RESULT}})) (i32.const 1)))
    (if (i64.eq (local.get $script) (global.get $exception)) (then (return (global.get $exception))))
    (call $EvalFunction (local.get $context) (local.get $script)))

  (func $compile_module (param $context i32) (param i64 i32) (param $arguments i32) (result i64)
    (local $module i64)
    ;; 33 is JS_EVAL_TYPE_MODULE | JS_EVAL_FLAG_COMPILE_ONLY.
    (local.set $module (call $eval (local.get $context) (local.get $arguments) (i32.const 33)))
    (select (local.get $module) (i64.and (local.get $module) (i64.const 0xffffffff))
      (i64.eq (local.get $module) (global.get $exception))))

  (func $evaluate_module (param $context i32) (param i64 i32) (param $arguments i32) (result i64)
    (call $EvalFunction (local.get $context)
      (call $Dup (local.get $context) (i64.or (i64.const 0xfffffffd00000000) (i64.load32_u (local.get $arguments))))))

  (func $import_meta (param $context i32) (param i64 i32) (param $arguments i32) (result i64)
    (call $GetImportMeta (local.get $context) (i32.load (local.get $arguments))))

  (func $namespace (param $context i32) (param i64 i32) (param $arguments i32) (result i64)
    (call $GetNamespace (local.get $context) (i32.load (local.get $arguments))))

  ;; Looking inside values

  (func $tag (param $value i64) (result i32) (i32.wrap_i64 (i64.shr_u (local.get $value) (i64.const 32))))

  (func $string (param $context i32) (param $text i32) (result i64)
    (call $NewString (local.get $context) (local.get $text) (call $strlen (local.get $text))))

  (func $promise_state (param $context i32) (param i64 i32) (param $arguments i32) (result i64)
    (i64.extend_i32_u (call $PromiseState (local.get $context) (i64.load (local.get $arguments)))))

  (func $promise_result (param $context i32) (param i64 i32) (param $arguments i32) (result i64)
    (call $PromiseResult (local.get $context) (i64.load (local.get $arguments))))

  (func $class_id (param i32 i64 i32) (param $arguments i32) (result i64)
    (i64.extend_i32_u (call $GetClassID (i64.load (local.get $arguments)))))

  (func $proxy_target (param $context i32) (param i64 i32) (param $arguments i32) (result i64)
    (call $GetProxyTarget (local.get $context) (i64.load (local.get $arguments))))

  (func $proxy_handler (param $context i32) (param i64 i32) (param $arguments i32) (result i64)
    (call $GetProxyHandler (local.get $context) (i64.load (local.get $arguments))))

  ;; Bytes

  (func $detach (param $context i32) (param i64 i32) (param $arguments i32) (result i64)
    (call $Detach (local.get $context) (i64.load (local.get $arguments)))
    (global.get $undefined))

  (func $address (param $context i32) (param i64 i32) (param $arguments i32) (result i64)
    (local $address i32)
    (local.set $address (call $GetArrayBuffer (local.get $context) (i32.const {{RESULT}}) (i64.load (local.get $arguments))))
    (select (i64.extend_i32_u (local.get $address)) (global.get $exception) (local.get $address)))

  (func $encode (param $context i32) (param i64 i32) (param $arguments i32) (result i64)
    (local $text i32) (local $buffer i64)
    (local.set $text (call $ToCString (local.get $context) (i32.const {{RESULT}}) (i64.load (local.get $arguments)) (i32.const 0)))
    (if (i32.eqz (local.get $text)) (then (return (global.get $exception))))
    (local.set $buffer (call $NewArrayBuffer (local.get $context) (local.get $text) (i32.load (i32.const {{RESULT}}))))
    (call $FreeCString (local.get $context) (local.get $text))
    (local.get $buffer))

  ;; decode(buffer, offset, length), checked against the buffer's size.
  (func $decode (param $context i32) (param i64 i32) (param $arguments i32) (result i64)
    (local $address i32)
    (local.set $address (call $GetArrayBuffer (local.get $context) (i32.const {{RESULT}}) (i64.load (local.get $arguments))))
    (if (i32.eqz (local.get $address)) (then (return (global.get $exception))))
    (if (i64.gt_u (i64.add (i64.load32_u offset=8 (local.get $arguments)) (i64.load32_u offset=16 (local.get $arguments)))
                  (i64.load32_u (i32.const {{RESULT}})))
      (then (return (global.get $undefined))))
    (call $NewString (local.get $context)
      (i32.add (local.get $address) (i32.load offset=8 (local.get $arguments))) (i32.load offset=16 (local.get $arguments))))
)
