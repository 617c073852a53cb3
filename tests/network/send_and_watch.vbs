' Sends COUNT transactional messages, numbered from FIRST, and checks EodFirstNonAck until all are acknowledged.
' Usage: send_and_watch.vbs FORMAT_NAME FIRST COUNT. Prints how often it saw a message unacknowledged.
Option Explicit
Dim info, queue, management, dispenser, transaction, message, first, i, sightings, lastId, lastNumber

Sub Require(holds, promise)
    If Not holds Then Err.Raise 5, "EodFirstNonAck", "It is not so that " & promise
End Sub

Sub Watch
    Dim eod, oldest, newest, id, acknowledged
    Set eod = management.EodGetSendInfo
    Require IsObject(eod("EodFirstNonAck")) = (eod("EodNoAckCount") > 0), "it is Null just when all is acknowledged"
    If Not IsObject(eod("EodFirstNonAck")) Then Exit Sub
    Set oldest = eod("EodFirstNonAck")
    Set newest = eod("EodLastNonAck")
    id = CStr(oldest("SeqID"))
    acknowledged = 0
    If IsObject(eod("EodLastAck")) Then
        If CStr(eod("EodLastAck")("SeqID")) = id Then acknowledged = eod("EodLastAck")("SeqNo")
    End If
    Require oldest("SeqNo") = acknowledged + 1 And oldest("PrevNo") = acknowledged, "it follows EodLastAck"
    Require newest("SeqNo") - oldest("SeqNo") + 1 = eod("EodNoAckCount"), "it starts EodNoAckCount messages"
    Require id > lastId Or (id = lastId And oldest("SeqNo") >= lastNumber), "it never goes back"
    lastId = id
    lastNumber = oldest("SeqNo")
    sightings = sightings + 1
End Sub

Set info = CreateObject("MSMQ.MSMQQueueInfo")
info.FormatName = WScript.Arguments(0)
Set queue = info.Open(2, 0)
Set management = CreateObject("MSMQ.MSMQManagement")
management.Init , , WScript.Arguments(0)
Set dispenser = CreateObject("MSMQ.MSMQTransactionDispenser")
Set message = CreateObject("MSMQ.MSMQMessage")
message.Body = String(512, "x")
first = CLng(WScript.Arguments(1))
sightings = 0
lastId = ""

For i = 0 To CLng(WScript.Arguments(2)) - 1
    If i Mod 100 = 0 Then Set transaction = dispenser.BeginTransaction
    message.Label = CStr(first + i)
    message.Send queue, transaction
    If i Mod 100 = 99 Then
        transaction.Commit
        Watch
    End If
Next
Do While management.MessageCount > 0
    Watch
    WScript.Sleep 5
Loop
WScript.Echo sightings
