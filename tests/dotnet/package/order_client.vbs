' The script's side of check.sh: "send ORDER...", "read QUEUE COUNT", or "count QUEUE".
Option Explicit
Dim info, queue, message, i

Set info = CreateObject("MSMQ.MSMQQueueInfo")
If WScript.Arguments(0) = "send" Then
    info.PathName = ".\private$\orders"
    Set queue = info.Open(MQ_SEND_ACCESS, MQ_DENY_NONE)
    For i = 1 To WScript.Arguments.Count - 1
        Set message = CreateObject("MSMQ.MSMQMessage")
        message.Label = "order " & WScript.Arguments(i)
        message.Body = CStr(WScript.Arguments(i))
        message.Send queue, MQ_SINGLE_MESSAGE
    Next
ElseIf WScript.Arguments(0) = "read" Then
    info.PathName = ".\private$\" & WScript.Arguments(1)
    Set queue = info.Open(MQ_RECEIVE_ACCESS, MQ_DENY_NONE)
    For i = 1 To CLng(WScript.Arguments(2))
        Set message = queue.Receive(MQ_SINGLE_MESSAGE, , , 30000)
        WScript.Echo message.Label & ": " & message.Body
        If message.AppSpecific > 0 Then WScript.Echo "after " & message.AppSpecific & " attempts"
    Next
Else
    info.PathName = ".\private$\" & WScript.Arguments(1)
    Set queue = info.Open(MQ_PEEK_ACCESS, MQ_DENY_NONE)
    i = 0
    Set message = queue.PeekCurrent(, , 0)
    Do Until message Is Nothing
        i = i + 1
        Set message = queue.PeekNext(, , 0)
    Loop
    WScript.Echo i
End If
