import logging
import sys

logging.basicConfig(stream=sys.stdout, level="INFO", format="%(levelname)-8s %(name)s %(funcName)s:%(lineno)d %(message)s")
log = logging.getLogger("app.worker")


def work():
    log.debug("hidden")
    log.info("item %d of %s", 1, "two")
    logging.warning("%(key)s", {"key": "mapping"})
    yield


next(work())
logging.getLogger("app").setLevel(logging.ERROR)
log.warning("hidden")
print(log, logging.root, log.isEnabledFor(logging.ERROR), logging.getLevelName(25))

handler = logging.StreamHandler(sys.stdout)
handler.setFormatter(logging.Formatter("{name}: {message} ({user})", style="{"))
handler.addFilter(lambda record: record.msg != "secret")
log.addHandler(handler)
log.propagate = False
log.error("secret", extra={"user": "ada"})
logging.LoggerAdapter(log, {"user": "bob"}).critical("adapted")
log.error("failed", exc_info=ValueError("why"), extra={"user": "cy"})
