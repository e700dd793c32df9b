//! An engine's process together with its descendants, such as the program behind a wrapper script:
//! a process group on Unix, and a job object on Windows.
//!
//! The group does not receive our Ctrl-C, which would look like an engine's crash. Dropping it
//! kills every process in it.

use std::io;
use std::process::Command;

use process_wrap::std::{ChildWrapper, CommandWrap};

pub(crate) struct ProcessGroup {
    pub child: Box<dyn ChildWrapper>,
}

impl ProcessGroup {
    pub fn start(command: Command) -> io::Result<Self> {
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        {
            use process_wrap::std::{CreationFlags, JobObject, KillOnDrop};

            const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
            command.wrap(CreationFlags(CREATE_NEW_PROCESS_GROUP)).wrap(KillOnDrop).wrap(JobObject);
        }
        Ok(Self { child: command.spawn()? })
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        let _ = self.child.start_kill();
        // The child itself may have left its group, and would then be waited for in vain.
        let _ = self.child.inner_mut().start_kill();
        let _ = self.child.wait();
    }
}
