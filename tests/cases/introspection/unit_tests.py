import asyncio
import io
import re
import unittest
import warnings


def setUpModule():
    print("module")


class Generators(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.addClassCleanup(print, "class cleanup")

    def setUp(self):
        self.numbers = (n for n in range(2))

    def test_ends(self):
        self.addCleanup(print, "cleanup")
        self.assertEqual(list(self.numbers), [0, 1])
        with self.assertRaises(StopIteration) as caught:
            next(self.numbers)
        self.assertIsNone(caught.exception.value)
        self.assertWarnsRegex(UserWarning, "old", warnings.warn, "too old")

    def test_error(self):
        len(self.numbers)

    def test_list(self):
        """Has a description."""
        self.assertEqual(list(self.numbers), [0])

    def test_not_raised(self):
        self.assertRaises(KeyError, next, self.numbers)

    def test_parts(self):
        for n in self.numbers:
            with self.subTest(n=n):
                self.assertLess(n, 1, "too big")

    @unittest.skip("later")
    def test_skipped(self):
        print("never")

    @unittest.expectedFailure
    def test_wrong(self):
        self.assertIn(5, self.numbers)


class Waiting(unittest.IsolatedAsyncioTestCase):
    async def asyncSetUp(self):
        self.task = asyncio.create_task(asyncio.sleep(0, 0.1 + 0.2))

    async def test_task(self):
        self.assertAlmostEqual(await self.task, 0.3)


for verbosity in 1, 2:
    report = io.StringIO()
    runner = unittest.TextTestRunner(report, verbosity=verbosity)
    print(unittest.main(argv=["tests"], testRunner=runner, exit=False).result)
    print(re.sub(r'File ".*"| in [\d.]+s', "", report.getvalue()))
try:
    unittest.main(argv=["tests", "-q", "Waiting.test_task"])
except SystemExit as status:
    print(status)
