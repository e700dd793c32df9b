//! A child process, together with whatever it starts, as a wrapper script does.
//!
//! It does not see our Ctrl-C, which would look like a crash, and all of it is killed when dropped.

use std::io;
use std::process::Command;

use process_wrap::std::{ChildWrapper, CommandWrap};

pub(crate) struct Family {
    pub child: Box<dyn ChildWrapper>,
}

impl Family {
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

impl Drop for Family {
    fn drop(&mut self) {
        let _ = self.child.start_kill();
        // The child itself may have left its group, and would then be waited for in vain.
        let _ = self.child.inner_mut().start_kill();
        let _ = self.child.wait();
    }
}
