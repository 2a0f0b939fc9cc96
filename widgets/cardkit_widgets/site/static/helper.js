// The worker that does slow work, one job at a time. It starts with the first job.

const PATIENCE = 4000; // ms; a job that is no longer wanted is then ended with its worker

export class Helper {
  jobs = new Map(); // those still wanted, by ticket
  running = null;
  worker = null;

  constructor(newWorker, finish) {
    Object.assign(this, { newWorker, finish });
  }

  add(ticket, job) {
    this.jobs.set(ticket, job);
    this.next();
  }

  drop(ticket) {
    this.jobs.delete(ticket);
    if (ticket !== this.running) return;
    setTimeout(() => ticket === this.running && this.done("", true), PATIENCE);
  }

  next() {
    if (this.running || !this.jobs.size) return;
    if (!this.worker) return this.start();
    if (!this.isReady) return;
    const [[ticket, job]] = this.jobs;
    this.running = ticket;
    this.worker.postMessage(["work", job]);
  }

  start() {
    this.isReady = false;
    this.worker = this.newWorker((data) => {
      if (typeof data === "string") return this.done(data);
      if (data.failed) {
        this.running ??= [...this.jobs.keys()][0];
        return this.done("", true);
      }
      this.isReady ||= data.ready;
      this.next();
    });
  }

  done(outcome, isBroken) {
    if (isBroken) this.worker = void this.worker.terminate();
    if (this.jobs.delete(this.running)) this.finish(this.running, outcome);
    this.running = null;
    this.next();
  }
}
