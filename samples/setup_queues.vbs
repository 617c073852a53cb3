' Creates the queues of a small order system, and leaves alone any that exist.
'
'   mqport run samples/setup_queues.vbs
Option Explicit

EnsureQueue "orders", "Web orders", True, MQ_JOURNAL
EnsureQueue "quotes", "Price quotes, which soon go stale", False, MQ_JOURNAL_NONE
EnsureQueue "receipts", "Acknowledgments", False, MQ_JOURNAL_NONE

Sub EnsureQueue(name, label, transactional, journal)
    Dim info, number, description
    Set info = CreateObject("MSMQ.MSMQQueueInfo")
    info.PathName = ".\private$\" & name
    info.Label = label
    info.Journal = journal

    On Error Resume Next
    info.Create transactional
    number = Err.Number
    description = Err.Description
    On Error GoTo 0

    Select Case number
        Case 0
            WScript.Echo "created " & info.PathName
        Case MQ_ERROR_QUEUE_EXISTS
            WScript.Echo "kept " & info.PathName
        Case Else
            Err.Raise number, "setup_queues", description
    End Select
End Sub
