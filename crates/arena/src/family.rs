//! A child process, together with whatever it starts, as a wrapper script does.
//!
//! It does not see our Ctrl-C, which would look like a crash, and all of it is killed when dropped.

use std::io;
use std::process::{Child, Command};

pub(crate) struct Family {
    pub child: Child,
    /// Closing it kills its members. Without one, only the child is killed.
    #[cfg(windows)]
    _job: Option<win32job::Job>,
}

impl Family {
    #[cfg(not(windows))]
    pub fn start(command: &mut Command) -> io::Result<Self> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        Ok(Self { child: command.spawn()? })
    }

    #[cfg(windows)]
    pub fn start(command: &mut Command) -> io::Result<Self> {
        use std::os::windows::{io::AsRawHandle, process::CommandExt};

        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
        let mut limits = win32job::ExtendedLimitInfo::new();
        let job = win32job::Job::create_with_limit_info(limits.limit_kill_on_job_close()).ok();
        let child = command.creation_flags(CREATE_NEW_PROCESS_GROUP).spawn()?;
        let job = job.filter(|job| job.assign_process(child.as_raw_handle() as isize).is_ok());
        Ok(Self { child, _job: job })
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        // The child is reaped only afterwards, so its id cannot have passed to another process.
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            let _ = kill_process_group(Pid::from_child(&self.child), Signal::KILL);
        }
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
