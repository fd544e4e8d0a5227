// As a lesson is left, stores any answer that the kernel has not yet dealt with, just where the kernel would.
function storeAnswers(model, answers) {
  const key = model.get("key");
  const version = model.get("version");
  const course = JSON.parse(localStorage.getItem(key)) ?? { version };
  if (course.version > version) return;

  course[model.get("lesson")] ??= {};
  const lesson = course[model.get("lesson")];
  lesson.controls = { ...lesson.controls, ...answers };
  const questions = model.get("questions");
  if (questions.length && questions.every((question) => lesson.controls[question])) lesson.done = true;
  localStorage.setItem(key, JSON.stringify(course));
}

export default {
  render({ model, signal }) {
    const ourPage = window.ambushlab;
    ourPage?.onLeaving(() => {
      const unsent = Object.entries(ourPage.entries()).filter(([key]) => model.get("controls").includes(key));
      if (!unsent.length) return;
      try {
        storeAnswers(model, Object.fromEntries(unsent));
      } catch {
        // Storage is refused, full or damaged.
      }
    }, signal);
  },
};
