encryptionsalt: v1:t+RIEANZb9Q=:v1:/omEfC7SeEsqQdQU:T3sOKqY3EaWjjAlr+dKgGk80ONZMVw==
