// As a lesson is left, keeps any answer that the kernel has not yet dealt with, just where the kernel would.
export default {
  render({ model, signal }) {
    const site = window.ambushlab;
    function save() {
      const unsent = Object.entries(site.entries()).filter(([key]) => model.get("controls").includes(key));
      if (!unsent.length) return;
      try {
        const course = JSON.parse(localStorage.getItem(model.get("key"))) ?? { version: model.get("version") };
        if (course.version > model.get("version")) return;
        const lesson = (course[model.get("lesson")] ??= {});
        lesson.controls = { ...lesson.controls, ...Object.fromEntries(unsent) };
        const questions = model.get("questions");
        if (questions.length && questions.every((key) => lesson.controls[key])) lesson.done = true;
        localStorage.setItem(model.get("key"), JSON.stringify(course));
      } catch {} // refused, full or damaged
    }
    site?.onLeaving(save, signal);
  },
};
