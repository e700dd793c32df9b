// The page as a static site, with the engine in a worker.

/** @import {Listener} from '../app/transport.js' */
/** @import {Report} from './messages.js' */
import {start} from '../app/main.js'
import {notify, told} from '../app/shell.js'
import {byId, element} from '../shared/dom.js'
import {finishTheTransfer, siteCards} from './cards.js'
import {stayAvailableOffline} from './offline.js'
import {FOLDER} from './place.js'
import {askToLast, showTrouble} from './storage.js'
import {ask, joinTheTabs} from './tabs.js'

/** @param {Listener} listener */
function connect(listener) {
  /** @param {Report} report */
  function receive(report) {
    if (report.type === 'storage') showTrouble(report.trouble)
    else if (report.type === 'done') finishTheTransfer(report)
    else if (report.type === 'stopped') {
      finishTheTransfer()
      listener.lose(report.words)
      // The next engine takes those words away again.
      if (report.isACrash) notify(report.words)
    } else {
      for (const event of report.events) {
        // Until the engine has first arrived, the service worker would download it a second time.
        if (event.type === 'welcome' && !told.welcome) stayAvailableOffline()
        listener.receive(event)
        if (event.type === 'created') askToLast()
      }
    }
  }
  joinTheTabs(receive)
}

byId('screen').replaceChildren(element('p', 'sheet', 'Loading Tengen…'))
start({connect, transmit: command => ask({type: 'command', json: JSON.stringify(command)}), publicAddress: FOLDER, settings: siteCards})
