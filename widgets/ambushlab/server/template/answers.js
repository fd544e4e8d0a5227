// Tracks which of the widgets' messages the kernel has yet to answer, until `signal` aborts.
// biome-ignore lint/correctness/noUnusedVariables: keep.js calls it
function trackAnswers(signal) {
  const HELD_BACK_MS = 50;
  const unanswered = new Map(); // by message id, oldest first: its content, and when it was sent
  const events = new EventTarget();
  let quietAt = 0; // when the kernel last had nothing left to answer

  function noteSent(_kernel, { msg, direction }) {
    if (direction !== "send" || msg.header.msg_type !== "comm_msg") return;
    unanswered.set(msg.header.msg_id, { ...msg.content, at: performance.now() });
  }

  function noteAnswer(_kernel, message) {
    if (message.content.execution_state !== "idle") return;
    const wasUnanswered = unanswered.delete(message.parent_header.msg_id);
    if (!wasUnanswered) return;
    // A control holds its newest value back until its last one is answered, so look again shortly.
    const answeredAt = performance.now();
    setTimeout(() => {
      if (unanswered.size > 0) return;
      quietAt = answeredAt;
      events.dispatchEvent(new Event("quiet"));
    }, HELD_BACK_MS);
  }

  function listen(source, listener) {
    source.connect(listener);
    signal.addEventListener("abort", () => source.disconnect(listener));
  }

  return {
    unanswered,
    followKernel(kernel) {
      listen(kernel.anyMessage, noteSent);
      // This one comes only after the widgets have been handed everything before it.
      listen(kernel.iopubMessage, noteAnswer);
    },
    // Whether the kernel has dealt with all that was entered up to this time.
    isAnswered: (time) => time < quietAt,
    // Resolves once the kernel has nothing left to answer.
    quiet() {
      if (unanswered.size === 0) return Promise.resolve();
      return new Promise((resolve) => events.addEventListener("quiet", resolve, { once: true }));
    },
  };
}
