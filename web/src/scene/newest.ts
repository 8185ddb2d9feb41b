/** Runs one job at a time. Of those that arrive meanwhile, only the newest is kept. */
export function newestOnly(): (job: () => Promise<void>) => void {
  let next: (() => Promise<void>) | null = null;
  let running = false;
  const drain = async () => {
    running = true;
    while (next) {
      const job = next;
      next = null;
      await job();
    }
    running = false;
  };
  return (job) => {
    next = job;
    if (!running) void drain();
  };
}
