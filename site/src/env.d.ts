declare namespace App {
  interface Locals {
    api: import("./client/api.ts").ApiClient;
    identity: import("../../worker/api-types.ts").Identity;
    /** Describes a metric by its id. It knows a task's external metrics once the page has called `takeLabels`. */
    labelOf: import("../../core/reports/labels.ts").LabelOf;
    /** The path and query that were asked for, which `Astro.url` loses on the way to the error page. */
    here: string;
    /** The ETag of this page, once `taggingPage` has found it. */
    tag?: string;
    /** The ETag of the copy of this page that the Worker has kept. */
    keptTag?: string;
    /** The form that was posted, or why it could not be read. */
    form?: import("./ui/forms/form.ts").Form;
    formProblem?: import("../../worker/api-types.ts").Problem;
    /** Why the error page is shown. */
    problem?: import("../../worker/api-types.ts").Problem;
  }
}

interface ImportMetaEnv {
  /** Changes with the source, so that no browser keeps a page of an earlier build. */
  readonly BUILD: string;
}
