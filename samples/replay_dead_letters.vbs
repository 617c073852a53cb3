' Sends each dead letter to its queue again, with no time limit. One that cannot be sent stays where it is,
' and the exit code is then 1.
'
'   mqport run samples/replay_dead_letters.vbs
Option Explicit
Dim replayed, kept
replayed = 0
kept = 0

ReplayAll "DEADLETTER", False
ReplayAll "DEADXACT", True
WScript.Echo replayed & " replayed, " & kept & " kept"
If kept > 0 Then WScript.Quit 1

Sub ReplayAll(suffix, transactional)
    Dim info, letters, ids, id, letter
    Set info = CreateObject("MSMQ.MSMQQueueInfo")
    info.FormatName = "DIRECT=OS:.\SYSTEM$;" & suffix
    Set letters = info.Open(MQ_RECEIVE_ACCESS, MQ_DENY_RECEIVE_SHARE)

    ' The ids come first, so that a message that dies again is not replayed for ever.
    Set ids = CreateObject("Scripting.Dictionary")
    Set letter = letters.PeekFirstByLookupId(WantBody:=False)
    Do Until letter Is Nothing
        ids.Add letter.LookupId, letter.Label
        Set letter = letters.PeekNextByLookupId(letter.LookupId, WantBody:=False)
    Loop

    On Error Resume Next
    For Each id In ids
        Replay letters, id, transactional
        If Err.Number = 0 Then
            replayed = replayed + 1
        Else
            kept = kept + 1
            WScript.StdErr.WriteLine "kept """ & ids(id) & """: " & Err.Description
            Err.Clear
        End If
    Next
End Sub

Sub Replay(letters, id, transactional)
    Dim letter, destination, transaction
    Set letter = letters.PeekByLookupId(id, WantDestinationQueue:=True)
    Set destination = letter.DestinationQueueInfo.Open(MQ_SEND_ACCESS, MQ_DENY_NONE)
    letter.MaxTimeToReachQueue = INFINITE
    letter.MaxTimeToReceive = INFINITE
    letter.Delivery = MQMSG_DELIVERY_RECOVERABLE
    letter.Journal = letter.Journal Or MQMSG_DEADLETTER

    If transactional Then
        Set transaction = CreateObject("MSMQ.MSMQTransactionDispenser").BeginTransaction
        letter.Send destination, transaction
        letters.ReceiveByLookupId id, transaction
        transaction.Commit
    Else
        ' In this order a crash can repeat a message, but cannot lose one.
        letter.Send destination, MQ_NO_TRANSACTION
        letters.ReceiveByLookupId id, MQ_NO_TRANSACTION
    End If
End Sub
